// A glTF material at one fragment. MAPS has a bit for each texture that it has.

const int base_color_map = 0;
const int metallic_roughness_map = 1;
const int normal_map = 2;
const int occlusion_map = 3;
const int emissive_map = 4;
const int specular_map = 5;
const int specular_color_map = 6;

// MaterialBlock in scene_data.hpp is the same.
layout(std140, set = 1, binding = 0) uniform Material {
    vec4 base_color;
    vec3 emission;
    float metallic;
    vec3 specular_color;
    float specular;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    bool is_unlit;
    vec4 map_axes[7];
    vec4 map_origins[7];  // the third number is the UV set
    vec4 params[64];
} material;
layout(set = 1, binding = 1) uniform sampler2D maps[7];

layout(set = 2, binding = 0) uniform sampler2D lightmaps[6];  // direct, indirect, the sun's mask; then the back's

// What a user's surface function may change: see docs/rendering.md.
struct Surface {
    vec3 base_color;
    float alpha;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emission;
    vec3 normal;
    vec3 position;
    vec3 view;
    vec2 uv;
};

void user_surface(inout Surface s);

vec2 map_uv(int map) {
    return mat2(material.map_axes[map]) * (material.map_origins[map].z > 0.0 ? v_uv.zw : v_uv.xy) + material.map_origins[map].xy;
}

#define HAS_MAP(map) ((MAPS & (1 << map)) != 0)
#define READ_MAP(map) (HAS_MAP(map) ? texture(maps[map], map_uv(map), frame.texture_bias) : vec4(1.0))

vec3 unit_or(vec3 vector, vec3 otherwise) {
    return dot(vector, vector) > 1e-30 ? normalize(vector) : otherwise;
}

vec3 shading_normal(vec3 view) {
    vec3 face = unit_or(cross(dFdy(v_position), dFdx(v_position)), view);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = unit_or(v_normal, face * side);
    if (HAS_MAP(normal_map) && !frame.plain_materials) {
        vec3 bent = (2.0 * READ_MAP(normal_map).xyz - 1.0) * vec3(vec2(material.normal_scale), 1.0);
        vec3 tangent = unit_or(v_tangent.xyz - normal * dot(normal, v_tangent.xyz), vec3(0.0));
        normal = unit_or(mat3(tangent, cross(normal, tangent) * sign(v_tangent.w), normal) * bent, normal);
    }
    return normal * side;
}

Surface surface_here() {
    vec3 view = frame.far > 0.0 ? frame.world_from_view[2].xyz : normalize(frame.world_from_view[3].xyz - v_position);
    vec4 color = material.base_color * v_color * READ_MAP(base_color_map);
    vec4 metallic_roughness = READ_MAP(metallic_roughness_map);
    Surface s = Surface(color.rgb, color.a, material.metallic * metallic_roughness.b,
                        material.roughness * metallic_roughness.g,
                        mix(1.0, READ_MAP(occlusion_map).r, material.occlusion_strength),
                        material.emission * READ_MAP(emissive_map).rgb, shading_normal(view), v_position, view, v_uv.xy);
    if (frame.plain_materials) {
        s = Surface(vec3(0.18), s.alpha, 0.0, 0.5, 1.0, vec3(0.0), s.normal, s.position, s.view, s.uv);
    }
#if HAS_SURFACE
    user_surface(s);
#endif
    return s;
}

// In sRGB codes, non-metals lie between charcoal at 30 and fresh snow at 240, and metals above 180.
vec3 with_color_warning(vec3 color, float metallic) {
    bool is_metal = metallic > 0.5;
    bool is_dark = max3(color) < srgb_decode((is_metal ? 180.0 : 30.0) / 255.0);
    bool is_bright = !is_metal && max3(color) > srgb_decode(240.0 / 255.0);
    bool is_stripe = (int(gl_FragCoord.x + gl_FragCoord.y) & 8) == 0;
    return !is_stripe ? color : is_dark ? vec3(0.0, 0.1, 1.0) : is_bright ? vec3(1.0, 0.0, 0.0) : color;
}

vec4 lightmap_side(sampler2D direct, sampler2D indirect, sampler2D sun_mask) {
    vec3 lux = frame.shading == shading_indirect_only ? vec3(0.0) : textureLod(direct, v_lightmap, 0.0).rgb;
    return vec4(lux + textureLod(indirect, v_lightmap, 0.0).rgb, textureLod(sun_mask, v_lightmap, 0.0).r);
}

vec4 baked_light(vec3 normal) {
#if HAS_LIGHTMAP
    if (gl_FrontFacing) return lightmap_side(lightmaps[0], lightmaps[1], lightmaps[2]);
    return lightmap_side(lightmaps[3], lightmaps[4], lightmaps[5]);
#elif HAS_PROBES
    vec3 lux = vec3(0.0);
    for (int i = 0; i < 9; ++i) lux += draws[v_draw].probe[i].rgb * harmonic_illuminance(i, normal);
    return vec4(max(lux, 0.0), probe_lit);
#else
    return vec4(0.0, 0.0, 0.0, unbaked);
#endif
}

Texel texel_of(Surface s) {
    vec3 normal = unit_or(s.normal, s.view);
    // Normals that vary within a pixel act as roughness, or highlights would sparkle (Tokuyoshi and Kaplanyan 2019).
    vec3 smooth_normal = unit_or(v_normal, vec3(0.0));
    float variance = 0.1 * (dot(dFdx(smooth_normal), dFdx(smooth_normal)) + dot(dFdy(smooth_normal), dFdy(smooth_normal)));
    float roughness = pow(saturate(pow(saturate(s.roughness), 4.0) + min(variance, 0.1)), 0.25);

    float f90 = frame.plain_materials ? 1.0 : material.specular * READ_MAP(specular_map).a;
    vec3 tint = frame.plain_materials ? vec3(1.0) : material.specular_color * READ_MAP(specular_color_map).rgb;
    vec4 baked = baked_light(normal);
    Texel texel = Texel(clamp(s.base_color, 0.0, 1.0), saturate(s.metallic), normal, roughness, min(0.04 * tint, 1.0) * f90,
                        f90, max(s.emission, 0.0), saturate(s.occlusion), baked.rgb, baked.a);
    if ((material.is_unlit && !frame.plain_materials) || frame.shading >= shading_unlit) {
        bool warns = frame.shading == shading_color_warning;
        texel.emission = frame.white * (warns ? with_color_warning(texel.base_color, texel.metallic) : texel.base_color);
        texel.occlusion = unlit;
    }
    return texel;
}
