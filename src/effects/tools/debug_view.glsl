// Each view gives sRGB-encoded colours.

vec3 show_depth(float depth) {
    return vec3(saturate(log2(10.0 * depth) / log2(max(10.0 * frame.far, 2.0))));
}

vec3 show_normals(vec3 normal, float depth) {
    return is_sky(depth) ? vec3(0.0) : 0.5 + 0.5 * normal;
}

vec3 show_occlusion(float visibility) {
    return vec3(visibility);
}

vec3 show_over_range(vec3 color) {
    const float tolerance = 1e-3;
    if (max3(color) > 1.0 + tolerance) return vec3(1.0, 0.0, 0.0);
    if (min3(color) < -tolerance) return vec3(0.0, 0.3, 1.0);
    return vec3(0.8 * srgb_encode(saturate(luminance(color))));
}

// From six stops under middle grey to six over.
const vec3 stop_colors[13] = vec3[](
    vec3(0.0, 0.0, 0.0), vec3(0.3, 0.0, 0.45), vec3(0.1, 0.1, 0.8), vec3(0.0, 0.45, 1.0), vec3(0.0, 0.7, 0.7),
    vec3(0.1, 0.7, 0.2), vec3(0.5, 0.5, 0.5), vec3(0.85, 0.85, 0.2), vec3(1.0, 0.65, 0.0), vec3(1.0, 0.3, 0.0),
    vec3(0.85, 0.0, 0.1), vec3(1.0, 0.5, 0.8), vec3(1.0, 1.0, 1.0));

vec3 show_false_color(vec3 color) {
    float stops = log2(clamp(luminance(color), 1e-6, 1e6) / 0.18);
    return stop_colors[clamp(int(round(stops)) + 6, 0, 12)];
}
