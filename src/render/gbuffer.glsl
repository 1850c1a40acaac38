layout(location = 0) out vec4 color;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 specular;
layout(location = 3) out vec4 emission;
#if HAS_BAKE
layout(location = 4) out vec4 baked;
#endif

void main() {
    Surface s = surface_here();
    Texel texel = texel_of(s);
#if IS_MASKED
    if (s.alpha < material.alpha_cutoff) discard;
#endif
    color = vec4(texel.base_color, texel.metallic);
    normal = vec4(0.5 * texel.normal + 0.5, texel.roughness);
    specular = vec4(texel.f0, texel.f90);
    emission = vec4(texel.emission, texel.occlusion);
#if HAS_BAKE
    baked = vec4(texel.baked_lux, texel.baked);
#endif
}
