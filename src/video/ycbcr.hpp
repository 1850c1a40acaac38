#pragma once

// Y'CbCr to R'G'B' and back (ITU-T H.273). It is done here because swscale is either slow or off by several codes, and
// not on the device because lavapipe takes ten times as long.

#include <glm/vec2.hpp>

#include <array>

#include "video/video.hpp"

namespace gloam::video {

/// Someone else's planes: Y', Cb, Cr and perhaps alpha. Samples of more than 8 bits are the low bits of 16.
struct YCbCrPlanes {
    Extent size;
    std::array<std::uint8_t*, 4> data{};
    std::array<std::ptrdiff_t, 4> strides{};  ///< bytes
    int bits = 8;
    glm::ivec2 chroma_shift{0};  ///< log2 of the subsampling
    bool is_full_range = false;
    float red_weight = 0;  ///< in luma
    float blue_weight = 0;
};

/// Rgba8 for 8 bits, and otherwise Rgba16. `siting` is where a chroma sample lies, from the first pixel that it covers
/// (0) to the last (1).
Image to_rgb(const YCbCrPlanes& planes, Chroma chroma, glm::vec2 siting);

/// From Rgba8 or Rgba16. Smooth chroma lies at the left, and halfway down.
void from_rgb(const Image& image, const YCbCrPlanes& planes, Chroma chroma);

}  // namespace gloam::video
