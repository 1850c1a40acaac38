// What every pass knows of the frame. scene_data.hpp has the same structures, member for member.
// Light is in cd/m^2 and lux until it is written to the picture.

const float pi = 3.14159265358979;

const int directional_light = 0;
const int area_light = 3;

const int shading_indirect_only = 1;
const int shading_unlit = 2;
const int shading_color_warning = 3;

layout(std140, set = 0, binding = 0) uniform Frame {
    vec4 unread;  // lavapipe 22 takes a block's first number for a constant, and would compile again when it changes
    mat4 world_from_view;
    mat4 preset_from_world;
    vec4 lens;  // half the picture's width and height at the camera, and their growth with each metre
    vec4 harmonics[9];
    vec3 fog_albedo;
    float fog_density;
    ivec3 froxels;
    float fog_distance;  // 0 without fog
    ivec2 size;
    float near;
    float far;  // of an orthographic camera; 0 for a perspective one
    float fog_height;
    float fog_falloff;
    float fog_anisotropy;
    float fog_ambient;
    float specular_unit;
    float background_unit;
    float background_scale;
    float background_blur;
    float white;  // cd/m^2 at the view's exposure
    float picture_unit;
    float time;
    float texture_bias;
    int shading;
    int volume_count;
    int sun;              // its index among the lights, or -1
    int unbaked_shadow;   // the sun's view of what the bake left out, or -1
    bool sun_disc;
    bool plain_materials;
} frame;

struct Light {
    vec3 position;
    int kind;
    vec3 direction;
    float range;
    vec3 intensity;
    float radius;  // of a directional light's disc, in radians
    vec3 across;   // half of an area's sides
    int first_shadow;
    vec3 up;
    int shadow_count;
    vec3 cascade_ends;  // view depths
    bool is_baked;
    vec2 cone;
};

struct ShadowView {
    mat4 atlas_from_world;
    vec4 tile;    // its corners in the atlas
    vec2 texel;   // metres across, at the light and for each metre from it
};

struct FogVolume {
    mat4 volume_from_world;
    vec3 albedo;
    float density;
    float softness;
    bool is_round;
};

struct Draw {
    mat4 world_from_mesh;
    mat4 normal_matrix;
    vec4 probe[9];
};

// Texels, because lavapipe reads a storage buffer one number of one thread at a time.
layout(set = 0, binding = 1) uniform samplerBuffer lights;
layout(set = 0, binding = 2) uniform samplerBuffer shadow_views;
layout(set = 0, binding = 3) uniform samplerBuffer fog_volumes;
layout(std430, set = 0, binding = 4) readonly buffer Draws { Draw draws[]; };
// Entries i and i + 1 say where list i of clusters.glsl starts and ends. The lists follow, as indices of lights.
layout(std430, set = 0, binding = 5) readonly buffer Clusters { int clusters[]; };
layout(set = 0, binding = 6) uniform sampler2DShadow shadow_atlas;
layout(set = 0, binding = 7) uniform samplerCube specular_sky;
layout(set = 0, binding = 8) uniform samplerCube background_sky;
layout(set = 0, binding = 9) uniform sampler2D brdf_table;
layout(set = 0, binding = 10) uniform sampler3D fog_grid;

layout(push_constant) uniform Pass {
    mat4 clip_from_world;
    vec3 jitter;  // within the pixel and the fog's slice, from -0.5 to 0.5
    int sample_index;
    vec2 filter_turn;  // a unit vector
} pass;

mat4 four_texels(samplerBuffer table, int first) {
    return mat4(texelFetch(table, first), texelFetch(table, first + 1), texelFetch(table, first + 2), texelFetch(table, first + 3));
}

Light light_at(int index) {
    mat4 a = four_texels(lights, 7 * index);
    mat4 b = four_texels(lights, 7 * index + 3);
    return Light(a[0].xyz, int(a[0].w), a[1].xyz, a[1].w, a[2].xyz, a[2].w, b[0].xyz, int(b[0].w), b[1].xyz, int(b[1].w),
                 b[2].xyz, b[2].w > 0.0, b[3].xy);
}

ShadowView shadow_view_at(int index) {
    return ShadowView(four_texels(shadow_views, 6 * index), texelFetch(shadow_views, 6 * index + 4),
                      texelFetch(shadow_views, 6 * index + 5).xy);
}

FogVolume fog_volume_at(int index) {
    vec4 medium = texelFetch(fog_volumes, 6 * index + 4);
    vec4 shape = texelFetch(fog_volumes, 6 * index + 5);
    return FogVolume(four_texels(fog_volumes, 6 * index), medium.rgb, medium.a, shape.x, shape.y > 0.0);
}

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float max3(vec3 c) { return max(c.r, max(c.g, c.b)); }

// `uv` is from the picture's top left.
vec3 world_position(vec2 uv, float depth) {
    vec2 offset = vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y) * (frame.lens.xy + frame.lens.zw * depth);
    return (frame.world_from_view * vec4(offset, -depth, 1.0)).xyz;
}

// The ray that gains a metre of depth with each step.
vec3 view_ray(vec2 uv) {
    return mat3(frame.world_from_view) * vec3(vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y) * frame.lens.zw, -1.0);
}

float view_depth(vec3 position) {
    return dot(frame.world_from_view[3].xyz - position, frame.world_from_view[2].xyz);
}

// From a depth buffer, which has 1 at the near plane and 0 in the sky.
float metres_of(float stored) {
    return frame.far > 0.0 ? mix(frame.far, frame.near, stored) : frame.near / stored;
}
