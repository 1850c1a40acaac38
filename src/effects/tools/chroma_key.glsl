vec4 fill_color(Pixel pixel) { return vec4(params.color, 1.0); }
vec4 fill_gradient(Pixel pixel) { return vec4(mix(params.color, params.right_color, pixel.uv.x), 1.0); }
vec4 fill_texture(Pixel pixel) { return backdrop_sample(pixel.uv * params.texture_repeats + params.texture_offset); }

vec3 chroma_key(vec3 color, Pixel pixel) {
    vec3 gap = color - params.key;
    float brighter = luminance(gap);
    float away = length(vec3(gap.rb - brighter, brighter * params.luminance_weight));
    vec4 fill = options.fill(pixel);
    float cover = fill.a * (1.0 - saturate((away - params.tolerance) / max(params.softness, 1e-6)));
    return color * (1.0 - cover) + fill.rgb * cover;
}
