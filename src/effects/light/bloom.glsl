// By default, everything that is not linear happens per pixel, before the pyramid, whose filters all keep energy. So
// a highlight glows equally wherever it falls among the pyramid's texels, and does not flicker as it moves.

vec3 average_plain(vec3 a, vec3 b, vec3 c, vec3 d) {
    return 0.25 * (a + b + c + d);
}

vec3 average_damped(vec3 a, vec3 b, vec3 c, vec3 d) {
    vec4 weights = 1.0 / (1.0 + params.damping * abs(vec4(max3(a), max3(b), max3(c), max3(d))));
    return mat4x3(a, b, c, d) * (weights / dot(weights, vec4(1.0)));
}

vec3 sources(vec3 color, float applies, float ui_mask) {
    vec3 light = clamp(color, 0.0, 1e9);
    if (options.has_gamma) light = pow(light, vec3(params.gamma));
    float share = smoothstep(0.0, 1.0, luminance(light) * params.ramp.x + params.ramp.y) * applies * (1.0 - ui_mask);
    return light * (share * params.highlight_limit / (params.highlight_limit + max3(light)));
}

vec3 halve(Pixel pixel) {
    ivec2 corner = 2 * pixel.index;
    return 0.25 * (sources_texel(corner) + sources_texel(corner + ivec2(1, 0)) + sources_texel(corner + ivec2(0, 1)) +
                   sources_texel(corner + ivec2(1, 1)));
}

vec3 sparse_sources(Pixel pixel) {
    ivec2 corner = 2 * pixel.index;
    vec3 color = options.average(color_texel(corner), color_texel(corner + ivec2(2, 0)),
                                 color_texel(corner + ivec2(0, 2)), color_texel(corner + 2));
    return sources(color, applies_texel(corner + 1), ui_mask_texel(corner + 1));
}

const vec4 diagonals = vec4(-1.0, -1.0, 1.0, 1.0);

// Four bilinear reads, three quarters of a texel out, give the 4x4 binomial filter.
vec3 down(Pixel pixel) {
    vec4 uv = (vec2(2 * pixel.index + 1).xyxy + params.tap_distance.x * diagonals) / vec2(larger_size).xyxy;
    return options.average(larger_sample(uv.xy), larger_sample(uv.zy), larger_sample(uv.xw), larger_sample(uv.zw));
}

// Four bilinear reads, half a texel out, give a tent. Every level ends up with the same weight.
vec3 up(vec3 own, Pixel pixel) {
    vec4 uv = ((0.5 * vec2(pixel.index) + 0.25).xyxy + params.tap_distance.y * diagonals) / vec2(smaller_size).xyxy;
    vec3 wider =
        options.average(smaller_sample(uv.xy), smaller_sample(uv.zy), smaller_sample(uv.xw), smaller_sample(uv.zw));
    return mix(wider, own, params.own_share);
}

vec3 mode_add(vec3 color, vec3 glow) { return color + glow; }
vec3 mode_screen(vec3 color, vec3 glow) { return color + glow * saturate(1.0 - color); }
vec3 mode_dodge(vec3 color, vec3 glow) { return color / max(1.0 - glow, 0.01); }
vec3 mode_glow_only(vec3 color, vec3 glow) { return glow; }

vec3 bloom(vec3 color, Pixel pixel) {
    vec3 glow = glow_sample((0.5 * vec2(pixel.index) + 0.25) / vec2(glow_size));
    // Saturation can make a channel negative. ReShade presets are tuned to a root that takes its size.
    glow = options.has_gamma ? pow(abs(glow), vec3(1.0 / params.gamma)) : max(glow, 0.0);
    return options.mode(color, params.intensity * glow);
}
