// Half the normal, and the depth. The normal is taken as if the frame were one unit square at a depth of 1, so that
// thresholds do not depend on the lens.
vec4 surface(Pixel pixel) {
    float depth = depth_texel(pixel.index);
    vec2 beside = vec2(depth_texel(pixel.index + ivec2(1, 0)), depth_texel(pixel.index - ivec2(0, 1)));
    vec2 slope = (depth - beside) / beside * vec2(depth_size.x, -depth_size.y);
    vec3 normal = vec3(slope, 1.0 - dot(slope, pixel.uv - 0.5));
    return vec4(normal * (0.5 * inversesqrt(dot(normal, normal))), depth);
}

float depth_alone(Pixel pixel) {
    return depth_texel(pixel.index);
}

// The surface is a vec4, or only its depth.
vec4 around(int x, int y) {
    return vec4(surface_at(ivec2(x, y)));
}

vec4 differences() {
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        if (i != 4) sum += abs(around(i % 3 - 1, i / 3 - 1) - around(0, 0));
    }
    return sum;
}

// On a plane 1/depth is linear in the picture, so its second difference is zero there at any slope. Its sign puts
// the line on the nearer side.
float overhang(int x, int y) {
    return 2.0 - around(0, 0).w * (1.0 / around(x, y).w + 1.0 / around(-x, -y).w);
}

float depth_relative() { return max(max(overhang(1, 0), overhang(0, 1)), max(overhang(1, 1), overhang(1, -1))); }
float depth_metres() { return differences().w; }
float depth_off() { return 0.0; }

float strength(float difference, vec2 ramp) {
    return saturate(difference * ramp.x + ramp.y);
}

float geometry_edges() {
    float fold = options.normals ? strength(dot(differences().xyz, vec3(1.0)), params.normal_ramp) : 0.0;
    return max(strength(options.depth(), params.depth_ramp), fold);
}

float tone(vec3 color) {
    return luminance(saturate(color));
}

float sobel(ivec2 axis) {
    ivec2 across = axis.yx;
    return 0.5 * (tones_at(axis) - tones_at(-axis)) + 0.25 * (tones_at(axis + across) - tones_at(across - axis) +
                                                              tones_at(axis - across) - tones_at(-axis - across));
}

float tone_edges() {
    return strength(length(vec2(sobel(ivec2(1, 0)), sobel(ivec2(0, 1)))), params.ramp);
}

vec3 edge_detect(vec3 color, float from_geometry, float from_tone, float depth) {
    float line = max(from_geometry, from_tone);
    if (options.fades) line *= exp(-max(depth - params.fade_start, 0.0) / params.fade_distance);
    return color * (1.0 - line) + params.color * line;
}
