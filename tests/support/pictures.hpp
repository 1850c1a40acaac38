#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "host/processor.hpp"

namespace gloam::test {

using Painter = std::function<glm::vec3(int x, int y)>;

Image painted(Extent size, PixelFormat format, const Painter& paint);
/// Full-float frames: scene-linear, or sRGB-encoded.
Frame light_frame(Extent size, const Painter& paint);
Frame encoded_frame(Extent size, const Painter& paint);
Image depth_of(Extent size, const std::function<float(int x, int y)>& metres);

/// Pillars, balls and a lamp under a sky, with depth: half-float HDR, or as a game's 8-bit output.
Frame sample_frame(Extent size, bool hdr);

/// A frame of the outside test data with its depth, such as "reference/inputs/day_island".
Frame shared_frame(const std::string& stem);

/// The mean colour within a box, given as left, top, right and bottom.
glm::vec3 mean(const Image& image, glm::ivec4 box);
glm::vec3 mean(const Image& image);

/// The share of pixels at which two images differ by more than one 8-bit code in some channel.
double share_beyond_one_code(const Image& a, const Image& b);

/// Matches a colour whose every channel is within `tolerance`.
testing::Matcher<glm::vec3> is_near(glm::vec3 expected, float tolerance = 1e-4f);

}  // namespace gloam::test

namespace glm {
// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const vec3& color, std::ostream* stream);
}  // namespace glm
