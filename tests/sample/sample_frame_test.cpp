#include "sample/sample_frame.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "sample/courtyard.hpp"

namespace gloam::sample {
namespace {

constexpr Extent size{161, 91};

TEST(SampleFrame, IsFiniteWithHighlightsAndSky) {
    const Frame frame = render_frame(size);
    EXPECT_EQ(frame.color.format(), PixelFormat::Rgba16f);
    float brightest = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::vec4 color = frame.color.at(x, y);
            for (int c = 0; c < 3; ++c) ASSERT_TRUE(std::isfinite(color[c]) && color[c] >= 0) << x << ", " << y;
            ASSERT_EQ(color.a, 1);
            brightest = std::max(brightest, color.r);
        }
    }
    EXPECT_GT(brightest, 10);
    EXPECT_EQ(frame.depth.at(size.width / 2, 0).x, frame.camera.far);
}

TEST(SampleFrame, HasTheDepthFoundByTryingEveryShape) {
    const Frame frame = render_frame(size);
    const Image expected = depth_image(courtyard(), frame.camera, size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            ASSERT_NEAR(frame.depth.at(x, y).x, expected.at(x, y).x, 1e-3) << x << ", " << y;
        }
    }
}

TEST(SampleFrame, IsTheSameEveryTime) {
    EXPECT_TRUE(render_frame(size).color == render_frame(size).color);
}

}  // namespace
}  // namespace gloam::sample
