// Everything that is not linear happens per pixel, before the pyramid, whose filters all keep energy. So a
// highlight glows equally wherever it falls among the pyramid's texels, and does not flicker as it moves.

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

// Four bilinear reads give the 4x4 binomial filter.
vec3 down(Pixel pixel) {
    vec4 uv = (vec2(2 * pixel.index + 1).xyxy + vec4(-0.75, -0.75, 0.75, 0.75)) / vec2(larger_size).xyxy;
    return 0.25 * (larger_sample(uv.xy) + larger_sample(uv.zy) + larger_sample(uv.xw) + larger_sample(uv.zw));
}

// Four bilinear reads, half a texel out, give a tent. Every level ends up with the same weight.
vec3 up(vec3 own, Pixel pixel) {
    vec4 uv = ((0.5 * vec2(pixel.index) + 0.25).xyxy + vec4(-0.5, -0.5, 0.5, 0.5)) / vec2(smaller_size).xyxy;
    vec3 wider = smaller_sample(uv.xy) + smaller_sample(uv.zy) + smaller_sample(uv.xw) + smaller_sample(uv.zw);
    return mix(0.25 * wider, own, params.own_share);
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
