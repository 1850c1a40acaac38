#pragma once

// The structures of scene_data.glsl and material.glsl, which say what the members mean.

#include <glm/mat4x4.hpp>

#include <array>
#include <cstdint>

#include "scene/material.hpp"

namespace gloam::render {

using GlslBool = std::uint32_t;
using GlslHarmonics = std::array<glm::vec4, 9>;

struct alignas(16) FrameData {
    glm::vec4 unread{};
    glm::mat4 world_from_view;
    glm::mat4 preset_from_world;
    glm::vec4 lens;
    GlslHarmonics harmonics;
    glm::vec3 fog_albedo;
    float fog_density;
    glm::ivec3 froxels;
    float fog_distance;
    Extent size;
    float near;
    float far;
    float fog_height;
    float fog_falloff;
    float fog_anisotropy;
    float fog_ambient;
    float specular_unit;
    float background_unit;
    float background_scale;
    float background_blur;
    float white;
    float picture_unit;
    float time;
    float texture_bias;
    int shading;
    int volume_count;
    int sun;
    int unbaked_shadow;
    GlslBool sun_disc;
    GlslBool plain_materials;
};

// The next three are read as texels, so they hold only floats.

struct alignas(16) LightData {
    glm::vec3 position;
    float kind;
    glm::vec3 direction;
    float range;
    glm::vec3 intensity;
    float radius;
    glm::vec3 across;
    float first_shadow;
    glm::vec3 up;
    float shadow_count;
    glm::vec3 cascade_ends;
    float is_baked;
    glm::vec2 cone;
};

struct alignas(16) ShadowViewData {
    glm::mat4 atlas_from_world;
    glm::vec4 tile;
    glm::vec2 texel;
};

struct alignas(16) FogVolumeData {
    glm::mat4 volume_from_world;
    glm::vec3 albedo;
    float density;
    float softness;
    float is_round;
};

struct DrawData {
    glm::mat4 world_from_mesh;
    glm::mat4 normal_matrix;
    GlslHarmonics probe;
};

struct PassConstants {
    glm::mat4 clip_from_world{1};
    glm::vec3 jitter{0};
    int sample_index = 0;
    glm::vec2 filter_turn{0};
};

struct MaterialBlock {
    glm::vec4 base_color;
    glm::vec3 emission;
    float metallic;
    glm::vec3 specular_color;
    float specular;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    GlslBool is_unlit;
    alignas(16) std::array<glm::vec4, map_count> map_axes;
    std::array<glm::vec4, map_count> map_origins;
    std::array<glm::vec4, 64> params;
};

}  // namespace gloam::render
