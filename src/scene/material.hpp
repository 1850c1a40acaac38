#pragma once

#include <glm/mat3x2.hpp>

#include <array>
#include <memory>

#include "base/image.hpp"
#include "look/effect.hpp"

namespace gloam {

enum class Wrap { Repeat, Clamp, Mirror };

struct TextureUse {
    std::shared_ptr<const Image> image;  ///< Rgba8, with v = 0 at the top; none reads as 1
    int uv_set = 0;
    glm::mat3x2 transform{1};
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    bool nearest = false;
};

enum class Map { BaseColor, MetallicRoughness, Normal, Occlusion, Emissive, Specular, SpecularColor };
inline constexpr int map_count = 7;

constexpr bool is_srgb(Map map) {
    return map == Map::BaseColor || map == Map::Emissive || map == Map::SpecularColor;
}

enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metallic-roughness material.
struct Material {
    std::string name;
    glm::vec4 base_color{1};
    float metallic = 1;
    float roughness = 1;
    glm::vec3 emission{0};  ///< cd/m^2
    float normal_scale = 1;
    float occlusion_strength = 1;
    float specular = 1;
    glm::vec3 specular_color{1};
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;
    std::array<TextureUse, map_count> maps;
    /// A user's surface function: its GLSL is the type's shader, and its parameters are the keys "params.KEY".
    std::optional<Effect> surface;

    const TextureUse& operator[](Map map) const { return maps[static_cast<int>(map)]; }
    TextureUse& operator[](Map map) { return maps[static_cast<int>(map)]; }
};

}  // namespace gloam
