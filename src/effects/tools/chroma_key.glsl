vec4 fill_color(vec2 uv) { return vec4(params.color, 1.0); }
vec4 fill_gradient(vec2 uv) { return vec4(mix(params.color, params.right_color, uv.x), 1.0); }
vec4 fill_texture(vec2 uv) { return backdrop_sample(uv * params.texture_repeats + params.texture_offset); }

vec3 chroma_key(vec3 color, Pixel pixel) {
    vec3 gap = color - params.key;
    float brighter = luminance(gap);
    float away = length(vec3(gap.rb - brighter, brighter * params.luminance_weight));
    vec4 fill = options.fill(pixel.uv);
    float cover = fill.a * (1.0 - saturate((away - params.tolerance) / max(params.softness, 1e-6)));
    return color * (1.0 - cover) + fill.rgb * cover;
}
