#include <limits>

#include "io/pictures.hpp"

namespace gloam::test {
namespace {

using Radiance = ImageFiles;

TEST_F(Radiance, FlatRowsMayStartAtTheBottom) {
    const Picture picture = read("#?RGBE\n\n+Y 2 +X 1\n" + bytes({128, 64, 32, 129, 135, 0, 0, 145}));
    EXPECT_EQ(picture.encoding, Encoding::scene_linear());
    EXPECT_TRUE(near(picture.pixels.at(0, 0), {69120, 0, 0, 1}));
    EXPECT_TRUE(near(picture.pixels.at(0, 1), {1, 0.5f, 0.25f, 1}));
}

TEST_F(Radiance, PackedRowsHoldRunsAndLiterals) {
    const std::string start = "#?RADIANCE\n\n-Y 1 +X 8\n" + bytes({2, 2, 0, 8});
    const Image image = read(start + bytes({134, 1, 2, 3, 4, 136, 200, 136, 0, 136, 136})).pixels;
    EXPECT_TRUE(near(image.at(5, 0), {1, 200, 0, 1}));
    EXPECT_TRUE(near(image.at(7, 0), {4, 200, 0, 1}));
    EXPECT_THAT(error_reading(start + bytes({137, 1})), HasSubstr("does not fit"));
    EXPECT_THAT(error_reading(start + bytes({0, 0})), HasSubstr("does not fit"));
}

TEST_F(Radiance, WhatItCanHoldComesBackExactly) {
    for (const int width : {3, 700}) {
        Picture picture = plain({width, 2}, PixelFormat::Rgba32f, {1, 0.5f, 0, 1});
        for (int x = 0; x < width / 2; ++x) picture.pixels.set(x, 1, {x % 256, 128, 3, 1});
        EXPECT_TRUE(read(written("a.hdr", picture)).pixels == picture.pixels);
    }
}

TEST_F(Radiance, NegativesAndNanAreWrittenAsZero) {
    const glm::vec4 odd(-1, std::numeric_limits<float>::quiet_NaN(), 2, 1);
    EXPECT_TRUE(near(read(written("a.hdr", plain({1, 1}, PixelFormat::Rgba32f, odd))).pixels.at(0, 0), {0, 0, 2, 1}));
}

TEST_F(Radiance, StatedPrimariesAreConverted) {
    // Rec.2020's red, from ITU-R BT.2407.
    const Picture picture =
        read("#?RADIANCE\nPRIMARIES= .708 .292 .17 .797 .131 .046 .3127 .329\n\n-Y 1 +X 1\n" + bytes({128, 0, 0, 129}));
    EXPECT_TRUE(near(picture.pixels.at(0, 0), {1.6605f, -0.1246f, -0.0182f, 1}, 1e-4f));
}

TEST_F(Radiance, RejectsXyzAndOversize) {
    EXPECT_THAT(error_reading("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd"), HasSubstr("xyze"));
    EXPECT_THAT(error_reading("#?RADIANCE\n\n-Y 1 +X 5000000000\n"), HasSubstr("the size is 5000000000x1"));
}

}  // namespace
}  // namespace gloam::test
