#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "base/image.hpp"
#include "color/harmonics.hpp"

namespace gloam {

/// Light on one side of a placement's surfaces. The renderer adds the direct light of the sun and of directional,
/// point and spot lights itself, and filters these images bilinearly.
struct LightmapSide {
    Image direct;    ///< Rgba32f lux, straight from the sky, area lights and emissive meshes
    Image indirect;  ///< Rgba32f lux, after one bounce or more
    Image sun_mask;  ///< R8, at its own size: the share of the sun that is seen
};

/// Its own images are for the front.
struct Lightmap : LightmapSide {
    /// For each of the model's parts, the place in the images of each entry of its mesh's `indices`.
    std::vector<std::vector<glm::vec2>> corners;
    std::optional<LightmapSide> back;  ///< if it has two-sided materials
};

struct LightProbe {
    glm::vec3 position{0};
    Harmonics direct{};  ///< from the sky and emissive meshes
    Harmonics indirect{};
};

/// What the renderer takes from a bake.
struct BakedLight {
    std::vector<std::optional<Lightmap>> lightmaps;  ///< one for each of the scene's placements
    std::vector<LightProbe> probes;
};

}  // namespace gloam
