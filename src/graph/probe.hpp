#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>

#include "color/encoding.hpp"

namespace gloam {

/// Where in a look, and in the frame, the picture is sampled for the inspector and the scopes.
struct Probe {
    static constexpr std::size_t at_output = SIZE_MAX;

    std::size_t after = at_output;  ///< how many of the look's effects come first
    glm::ivec2 at{0};               ///< a pixel of the frame; moving it compiles nothing

    bool operator==(const Probe&) const = default;
};

inline constexpr int probe_side = 7;
inline constexpr Extent probe_grid{192, 108};

/// `ProbeBlock` of probe.glsl.
struct ProbeBlock {
    float white_luminance;
    std::uint32_t is_tone_mapped;
    glm::vec2 padding;
    std::array<glm::vec4, probe_side * probe_side> light;                ///< around the pixel; 1 is white
    std::array<glm::vec4, probe_grid.width * probe_grid.height> signal;  ///< all over the frame, in scope_encoding()
};

/// Scopes show a signal from 0 to 1: the output's own, unless that is linear.
constexpr Encoding scope_encoding(const Encoding& output) {
    if (output.transfer != Transfer::ScRgb) return output.transfer == Transfer::Linear ? Encoding::sdr() : output;
    return {Transfer::Pq, Primaries::Rec2020, output.white_luminance, output.peak_luminance};
}

}  // namespace gloam
