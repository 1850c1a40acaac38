// What the client's frames should look like. All images hold a swapchain's stored numbers, as Rgba32f.
#pragma once

#include <gtest/gtest.h>

#include <glm/vec3.hpp>

#include <functional>

#include "base/image.hpp"
#include "color/encoding.hpp"

namespace gloam::test {

struct GameFrame {
    Image drawn;
    Image presented;
};

using Check = std::function<testing::AssertionResult(const GameFrame&)>;

inline constexpr float one_code = 1.01f / 255;
/// Messages may cover the rows above this one.
inline constexpr int below_toast = 80;

struct Tolerance {
    float value = 0;  ///< of a number up to 1; it grows with larger ones
    int pixels = 0;   ///< how far away the match may be
    int first_row = below_toast;
};

/// Compares colour only. A NaN in `expected` matches anything.
testing::AssertionResult matches(const Image& actual, const Image& expected, Tolerance tolerance = {});

/// The share of pixels from `first_row` down whose colours differ.
double changed_share(const GameFrame& frame, int first_row = below_toast);

/// The brightest luminance among the pixels that differ, where 1 is the encoding's white.
float brightest_change(const GameFrame& frame, const Encoding& encoding);

/// Between stored numbers and Rec.709 light, where 1 is white. scRGB is Transfer::Linear, and its 1 is 80 cd/m^2.
glm::vec3 to_light(glm::vec3 stored, const Encoding& encoding);
glm::vec3 to_stored(glm::vec3 light, const Encoding& encoding);

/// `drawn` with its light multiplied.
Image exposed(const Image& drawn, float factor, const Encoding& encoding = Encoding::sdr());

/// The client's scene, as `debug_view` shows its depth; and the same view of a depth image in metres.
Image scene_depth_view(Extent size);
Image depth_view(const Image& metres);

/// `picture` with the pixels of the client's HUD taken from `drawn`.
Image with_hud(const Image& picture, const Image& drawn);

Check untouched(int first_row = below_toast);
Check exposed_by(float factor, const Encoding& encoding = Encoding::sdr());
Check scene_depth(int pixels = 0);

/// For a picture of things before a plain background: how much of it has depth, and in how much of it depth and
/// colour disagree about what is background.
struct Outline {
    double covered = 0;
    double disagreement = 0;
};
Outline compare_outlines(const Image& color, const Image& metres);

}  // namespace gloam::test
