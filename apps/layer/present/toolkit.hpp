#pragma once

#include <glm/mat3x4.hpp>

#include <array>

#include "gpu/kernel.hpp"

namespace gloam::layer {

/// `Constants` of depth_common.glsl.
struct DepthConstants {
    glm::vec4 scene;
    glm::ivec4 target;
    float near;
    float far;
    float flip_bias;
    VkBool32 is_reversed;
    VkBool32 is_thumbnail;
};

/// `Recoding` of recode.glsl.
struct Recoding {
    Recoding(const Encoding& game, const Encoding& screen)
        : primaries(primaries_conversion(game.primaries, screen.primaries)),
          whites(game.white_luminance, screen.white_luminance, 0, 0) {}

    glm::mat3x4 primaries;
    glm::vec4 whites;
};

/// `Constants` of hud.glsl.
struct HudConstants {
    Recoding recoding;
    Extent size;
    VkBool32 restores;
};

/// `Constants` of convert.glsl.
struct ConvertConstants {
    Recoding recoding;
    Extent size;
    VkBool32 swaps;
};

/// The layer's own kernels, compiled for one device. They all work in groups of 16 x 16.
struct Toolkit {
    static constexpr int group_side = 16;

    Toolkit(const gpu::Device& device, gpu::Services& services, Transfer game, Transfer screen);

    /// For one sample, and for several.
    std::array<gpu::Kernel, 2> resolve_depth;
    std::array<gpu::Kernel, 2> orient_depth;
    gpu::Kernel hud;
    gpu::Kernel convert;
    gpu::Kernel paint;
};

}  // namespace gloam::layer
