float new_hue(float hue) { return hue * params.hue_scale + params.hue_turns; }
float new_chroma(float chroma) { return chroma * params.chroma_scale + params.chroma_shift; }
float new_lightness(float lightness) { return lightness * params.lightness_scale + params.lightness_shift; }

vec3 adjusted(vec3 hcl) {
    return vec3(options.wrap_hue ? fract(new_hue(hcl.x)) : new_hue(hcl.x), new_chroma(hcl.y), new_lightness(hcl.z));
}

// The hexagonal models end at black and white, so a colour is brought within them, and taken back out after.
vec3 in_cube(vec3 color) { return max(color, 0.0) / max(max3(color), 1.0); }
vec3 restored(vec3 result, vec3 color) { return max(result, 0.0) * max(max3(color), 1.0) + min(color, 0.0); }

vec3 model_hsl(vec3 color) {
    return restored(rgb_from_hsl(adjusted(hsl_from_rgb(in_cube(color)))), color);
}

vec3 model_hsv(vec3 color) {
    vec3 hcv = hcv_from_rgb(in_cube(color));
    vec3 hsv = adjusted(vec3(hcv.x, hcv.y / max(hcv.z, 1e-10), hcv.z));
    return restored(((pure_hue(hsv.x) - 1.0) * hsv.y + 1.0) * hsv.z, color);
}

float luma(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}

// The most chroma that a hue can have at this luma.
float chroma_room(float y, vec3 pure) {
    return y < luma(pure) ? y / luma(pure) : (1.0 - y) / (1.0 - luma(pure));
}

vec3 model_hcy(vec3 color) {
    vec3 hcv = hcv_from_rgb(in_cube(color));
    float y = luma(in_cube(color));
    vec3 hcy = adjusted(vec3(hcv.x, hcv.y / max(chroma_room(y, pure_hue(hcv.x)), 1e-6), y));
    vec3 pure = pure_hue(hcy.x);
    return restored((pure - luma(pure)) * (hcy.y * chroma_room(hcy.z, pure)) + hcy.z, color);
}

vec3 model_oklab(vec3 color) {
    vec3 lab = oklab_from_rgb(color);
    return rgb_from_oklab(vec3(new_lightness(lab.x), lab.yz * params.ab_scale + params.ab_shift));
}

vec3 model_oklch(vec3 color) {
    vec3 lab = oklab_from_rgb(color);
    if (!options.needs_polar) {
        vec2 turn = oklab_from_oklch(vec3(0.0, params.chroma_scale, params.hue_turns)).yz;
        return rgb_from_oklab(vec3(new_lightness(lab.x), lab.y * turn + lab.z * vec2(-turn.y, turn.x)));
    }
    float chroma = length(lab.yz);
    // A grey's hue would be that of its rounding errors.
    float hue = chroma > 1e-5 ? atan(lab.z, lab.y) / (2.0 * pi) : 0.0;
    return rgb_from_oklab(oklab_from_oklch(vec3(new_lightness(lab.x), new_chroma(chroma), new_hue(hue))));
}

vec3 color_adjust(vec3 color) {
    return clamp(options.model(color), -1e12, 1e12);
}
