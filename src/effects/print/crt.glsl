vec3 filter_bilinear(vec2 uv) { return color_sample(uv); }
vec3 filter_nearest(vec2 uv) { return color_texel(ivec2(uv * vec2(color_size))); }

// Lines and stripes follow the display's pixels, since bent ones would beat against them. Both average to 1.
vec3 phosphors(ivec2 index) {
    float phase = fract((float(index.y) + 0.5) * params.line_frequency);
    vec2 wave = cos(2.0 * pi * vec2(phase, phase - params.green_shift));
    vec3 is_lit = vec3(equal(uvec3(uint(index.x) % 3u), uvec3(0u, 1u, 2u)));
    return max(1.0 + params.scanlines * wave.xyx, 0.0) * (1.0 + params.stripes * (1.5 * is_lit - 0.5));
}

vec3 crt(Pixel pixel) {
    vec2 flat_position = 2.0 * pixel.uv - 1.0;
    vec2 bent = flat_position * (1.0 + params.curvature * flat_position.yx * flat_position.yx);
    vec3 color = options.filter(0.5 * bent + 0.5) * params.brightness * phosphors(pixel.index);
    vec2 inside = smoothstep(0.0, 1.0, (1.0 - abs(bent)) * params.edge_scale);
    return (options.clip ? saturate(color) : color) * (inside.x * inside.y);
}
