#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

#include "base/image.hpp"

namespace gloam::bake {

/// The bits of a pixel's links: the neighbours whose light it may share.
inline constexpr std::uint8_t link_right = 1;
inline constexpr std::uint8_t link_down = 2;

/// The sums of a pixel's paths.
struct Tally {
    glm::vec3 lux{0};
    float imbalance = 0;  ///< the even paths' luminance less the odd ones'

    void add(glm::vec3 path_lux, std::uint32_t path);
    void add(const Tally& more) { *this = {lux + more.lux, imbalance + more.imbalance}; }
    /// The mean, and in `w` a number that is spread as its error is.
    glm::vec4 mean(std::uint32_t paths) const;
};

/// Takes Tally's means, and smooths away the detail that their errors explain. Gradients and real edges stay.
void denoise(std::vector<glm::vec4>& pixels, Extent size, std::span<const std::uint8_t> links);

/// Averages each pixel with about a dozen linked ones around it.
void blur(std::vector<glm::vec2>& pixels, Extent size, std::span<const std::uint8_t> links, int step = 1);

}  // namespace gloam::bake
