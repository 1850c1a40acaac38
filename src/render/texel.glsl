// A point of a surface, as the G-buffer holds it.

// Values of Texel.baked, besides a lightmap's share of the sun from 0 to 1.
const float unbaked = -2.0;
const float probe_lit = -1.0;
// As Texel.occlusion: it shows its emission alone.
const float unlit = -1.0;

struct Texel {
    vec3 base_color;
    float metallic;
    vec3 normal;
    float roughness;
    vec3 f0;  // of the non-metal
    float f90;
    vec3 emission;
    float occlusion;
    vec3 baked_lux;
    float baked;
};
