vec2 outside_black(vec2 uv) { return uv; }
vec2 outside_edge(vec2 uv) { return saturate(uv); }
vec2 outside_mirror(vec2 uv) { return 1.0 - abs(1.0 - 2.0 * fract(0.5 * uv)); }
vec2 outside_repeat(vec2 uv) { return fract(uv); }

vec3 filter_bilinear(vec2 uv) { return color_sample(uv); }
// Whole-numbered scales land exactly between pixels, where rounding must not be left to choose.
vec3 filter_nearest(vec2 uv) { return color_texel(ivec2(uv * vec2(color_size) + 0.002)); }

vec3 zoom(Pixel pixel) {
    vec2 uv = params.center + (pixel.uv - 0.5) * params.scale;
    vec3 color = options.filter(options.outside(uv));
    return options.is_black_outside && uv != saturate(uv) ? vec3(0.0) : color;
}
