#include <complex>
#include <numbers>

#include "effects/blue_noise.hpp"
#include "io/image_file.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

Frame flat(Extent size, glm::vec3 color) {
    return encoded_frame(size, [=](int, int) { return color; });
}

Frame grey(Extent size, float value) {
    return flat(size, glm::vec3(value));
}

/// The green channel of a row, with '#' above one half.
std::string row_of(const Image& image, int y) {
    std::string text;
    for (int x = 0; x < image.size().width; ++x) text += image.at(x, y).g > 0.5f ? '#' : '.';
    return text;
}

/// The mean power of a square pattern's green channel below a frequency, in cycles per pixel. White noise has 1.
double power_below(const Image& image, double limit) {
    const int side = image.size().width;
    const double share = mean(image).g;
    const int reach = static_cast<int>(limit * side);
    double sum = 0;
    int count = 0;
    for (int v = 0; v <= reach; ++v) {
        for (int u = -reach; u <= reach; ++u) {
            if ((u == 0 && v == 0) || std::hypot(u, v) > reach) continue;
            std::complex<double> wave;
            for (int i = 0; i < side * side; ++i) {
                const int x = i % side;
                const int y = i / side;
                if (image.at(x, y).g > 0.5f) wave += std::polar(1.0, 2 * std::numbers::pi * (u * x + v * y) / side);
            }
            sum += std::norm(wave);
            ++count;
        }
    }
    return sum / count / (side * side * share * (1 - share));
}

using Dither = DeviceTest;

TEST_F(Dither, BayerLightsPixelsInThePublishedOrder) {
    // The 4x4 matrix has the rows 0 8 2 10, 12 4 14 6, 3 11 1 9 and 15 7 13 5; the five highest are lit.
    const Image result = run(effect("dither", "levels = 2; bayer_order = 2"), grey({4, 4}, 5 / 16.0f));
    EXPECT_THAT((std::array{row_of(result, 0), row_of(result, 1), row_of(result, 2), row_of(result, 3)}),
                testing::ElementsAre("....", "#.#.", ".#..", "#.#."));
}

TEST_F(Dither, KeepsTheMeanOfNumbersOrOfLight) {
    const glm::vec3 color(0.1f, 0.5f, 0.83f);
    for (const std::string pattern : {"bayer", "blue_noise"}) {
        const Look look = effect("dither", "levels = [2, 3, 5]; pattern = '" + pattern + "'");
        EXPECT_THAT(mean(run(look, flat({64, 64}, color))), is_near(color, 1 / 128.0f));
        EXPECT_THAT(mean(run(look, flat({64, 64}, {0, 1, 7}))), is_near({0, 1, 1}, 0));
    }
    EXPECT_NEAR(mean(run(effect("dither", "levels = 2; model = 'light'"), grey({64, 64}, 0.5f))).g, 0.214, 0.008);
}

TEST_F(Dither, BlueNoiseLacksLowFrequenciesAtEveryTone) {
    constexpr int side = effects::blue_noise_side;
    for (const float tone : {0.03f, 0.1f, 0.25f, 0.5f, 0.75f, 0.9f, 0.97f}) {
        const Image result = run(effect("dither", "levels = 2; pattern = 'blue_noise'"), grey({side, side}, tone));
        // Evenly spread dots have their first peak at the root of their share.
        const double peak = std::sqrt(std::min({tone, 1 - tone, 0.25f}));
        EXPECT_LT(power_below(result, 0.4 * peak), 0.15) << tone;
    }
}

TEST_F(Dither, ThePatternFollowsTimeAlone) {
    const Look look = effect("dither", "pattern = 'blue_noise'; rate = 2");
    const auto at = [&](float time) {
        Frame frame = grey({16, 16}, 0.5f);
        frame.state.time = time;
        return run(look, frame);
    };
    EXPECT_TRUE(at(1.1f) == at(1.4f));
    EXPECT_FALSE(at(1.4f) == at(1.6f));
}

TEST_F(Dither, TakesAnImageAsItsPatternAndDrawsLargePixels) {
    const ScratchFolder folder;
    write_picture(folder / "bars.png",
                  {painted({3, 1}, PixelFormat::Rgba8, [](int x, int) { return glm::vec3(x == 1); })});
    Look look = effect("dither", "levels = 2; pixel_size = 2");
    look.effects[0].set("texture", (folder / "bars.png").string());
    EXPECT_EQ(row_of(run(look, grey({11, 2}, 0.5f)), 1), "..##....##.");
}

using Palette = DeviceTest;

TEST_F(Palette, ChoosesByBandByLikenessOrAsAGradient) {
    const std::string colors = "colors = [[0, 0, 1], [1, 0, 0], [0, 1, 0]]; ";
    EXPECT_THAT(of_encoded(effect("palette", colors), {0.9f, 0.1f, 0.1f}), is_near({0, 0, 1}));
    EXPECT_THAT(of_encoded(effect("palette", colors + "match = 'red'"), {0.9f, 0.1f, 0.1f}), is_near({0, 1, 0}));
    EXPECT_THAT(of_encoded(effect("palette", colors + "match = 'nearest'"), {0.9f, 0.1f, 0.1f}), is_near({1, 0, 0}));
    EXPECT_THAT(of_encoded(effect("palette", colors + "smooth = true"), glm::vec3(0.25f)), is_near({0.5f, 0, 0.5f}));
}

TEST_F(Palette, GeneratesColorsInOklch) {
    // CSS Color 4 gives sRGB's blue and red as these.
    const Look look = effect("palette", "lightness = [0.452, 0.628]; chroma = [0.3132, 0.2577]; hue = [264.05, 29.23]");
    EXPECT_THAT(of_encoded(look, glm::vec3(0)), is_near({0, 0, 1}, 0.005f));
    EXPECT_THAT(of_encoded(look, glm::vec3(9)), is_near({1, 0, 0}, 0.005f));
}

TEST_F(Palette, SaysWhatAListOfColorsIs) {
    EXPECT_THAT(error_of([] { effect("palette", "colors = [[0, 1]]"); }), testing::HasSubstr("takes 1 to 64 colours"));
}

using Downscale = DeviceTest;

TEST_F(Downscale, ShrinksAndEnlargesCellsThatMayBeCutShort) {
    const Frame ramp = encoded_frame({10, 6}, [](int x, int y) { return glm::vec3(x, y, 0); });
    const Image means = run(effect("downscale"), ramp);
    EXPECT_THAT(glm::vec3(means.at(7, 0)), is_near({5.5f, 1.5f, 0}));
    EXPECT_THAT(glm::vec3(means.at(8, 4)), is_near({8.5f, 4.5f, 0}));
    EXPECT_THAT(glm::vec3(run(effect("downscale", "shrink = 'center'"), ramp).at(7, 0)), is_near({6, 2, 0}));
    EXPECT_NEAR(run(effect("downscale", "enlarge = 'bilinear'"), ramp).at(4, 0).r, 4, 0.02);
}

using Crt = DeviceTest;

TEST_F(Crt, LinesAndStripesKeepTheMeanEvenAboveWhite) {
    const Image result = run(effect("crt", "line_spacing = 3; scanlines = 0.5; stripes = 0.2"), grey({60, 60}, 2));
    EXPECT_THAT(mean(result, {24, 24, 36, 36}), is_near(glm::vec3(2), 1e-3f));
    EXPECT_THAT(glm::vec3(result.at(30, 31)), is_near({1.2f, 0.9f, 0.9f}, 1e-3f));
    EXPECT_THAT(glm::vec3(result.at(0, 0)), is_near(glm::vec3(0)));
}

TEST_F(Crt, BendsThePicture) {
    const Frame ramp = encoded_frame({101, 101}, [](int x, int) { return glm::vec3(x); });
    // 30 pixels right of the centre and 40 below it: 50 + 30 (1 + 0.2 (40 / 50.5)^2).
    const Look look = effect("crt", "curvature = 0.2; scanlines = 0; stripes = 0; edge_softness = 0");
    EXPECT_NEAR(run(look, ramp).at(80, 90).g, 83.764, 0.01);
}

using Halftone = DeviceTest;

TEST_F(Halftone, CoversThePaperAsMuchAsTheToneAsks) {
    const auto printed = [&](glm::vec3 color) {
        return mean(run(effect("halftone", "paper = 1"), flat({140, 140}, color)));
    };
    EXPECT_THAT(printed(glm::vec3(1)), is_near(glm::vec3(1), 0));
    EXPECT_THAT(printed(glm::vec3(0)), is_near(glm::vec3(0), 0));
    EXPECT_THAT(printed(glm::vec3(0.5f)), is_near(glm::vec3(0.5f), 0.01f));
    EXPECT_THAT(printed({1, 0.5f, 0}), is_near({1, 0.5f, 0}, 0.01f));
}

TEST_F(Halftone, DotsHaveTheirSpacingAndAnOffsetMovesThem) {
    const std::string keys = "spacing = 8; black_angle = 0; antialias = false; ";
    EXPECT_EQ(row_of(run(effect("halftone", keys), grey({16, 8}, 0.9f)), 5), "#####..######..#");
    EXPECT_EQ(row_of(run(effect("halftone", keys + "black_offset = [1, 2]"), grey({16, 8}, 0.9f)), 7),
              "######..######..");
}

class EdgeDetect : public DeviceTest {
protected:
    std::string lines(const std::string& keys) {
        return row_of(run(effect("edge_detect", "color = 1; " + keys), frame), 4);
    }

    Frame frame = grey({12, 12}, 0);
};

TEST_F(EdgeDetect, OutlinesTheNearSideOfAStepAndIgnoresASlope) {
    frame.depth = depth_of({12, 12}, [](int x, int y) { return x < 4 ? 2.0f : 500.0f / (y + 1); });
    EXPECT_EQ(lines("normals = false"), "...#........");
    EXPECT_EQ(lines("normals = false; depth = 'metres'; depth_threshold = 200; softness = 0"), "...##.......");
    const Look fading = effect("edge_detect", "color = 1; normals = false; fade_start = 1; fade_distance = 1");
    EXPECT_NEAR(run(fading, frame).at(3, 4).g, std::exp(-1.0), 1e-5);
}

TEST_F(EdgeDetect, FindsAFoldByItsNormals) {
    frame.depth = depth_of({12, 12}, [](int x, int) { return 1 / (1 + std::abs(std::min(x, 10) - 6) / 12.0f); });
    EXPECT_EQ(lines("depth = 'off'; normal_threshold = 2").substr(0, 9), ".....##..");
}

TEST_F(EdgeDetect, LuminanceNeedsNoDepth) {
    frame = encoded_frame({12, 12}, [](int x, int) { return glm::vec3(x < 3 ? 0 : x < 8 ? 0.35f : 0.45f); });
    EXPECT_EQ(lines("depth = 'off'; normals = false; luminance = true"), "..##........");
}

class Ascii : public DeviceTest {
protected:
    static Look plain(const std::string& keys) {
        return effect("ascii", "picture_color = 0; background = 0; gain = 1; gamma = 1; " + keys);
    }
};

TEST_F(Ascii, BrighterCellsGetMoreInk) {
    const Frame steps = encoded_frame({80, 8}, [](int x, int) { return glm::vec3(std::floor(x / 8.0f) / 10 + 0.05f); });
    const Image result = run(plain("edges = false"), steps);
    EXPECT_EQ(mean(result, {0, 0, 8, 8}).g, 0);
    for (int x = 8; x < 80; x += 8) EXPECT_GT(mean(result, {x, 0, x + 8, 8}).g, mean(result, {x - 8, 0, x, 8}).g) << x;
}

TEST_F(Ascii, StrokesRunAlongEdges) {
    const auto middle_cell = [&](glm::ivec2 across) {
        const Image result =
            run(plain("fill = false; line_threshold = 0.01"), encoded_frame({24, 24}, [=](int x, int y) {
                    return glm::vec3((x - 12) * across.x + (y - 12) * across.y >= 0);
                }));
        return row_of(result, 9).substr(8, 8) + ' ' + row_of(result, 12).substr(8, 8);
    };
    EXPECT_EQ(middle_cell({1, 0}), "...#.... ...#....");
    EXPECT_EQ(middle_cell({0, 1}), "........ .######.");
    EXPECT_EQ(middle_cell({1, 1}), "......#. ...#....");
    EXPECT_EQ(middle_cell({1, -1}), ".#...... ....#...");
}

TEST_F(Ascii, TakesAStripOfAnyLengthAndMagnifies) {
    const ScratchFolder folder;
    write_picture(folder / "strip.png",
                  {painted({6, 2}, PixelFormat::Rgba8, [](int x, int) { return glm::vec3(x >= 3); })});
    Look look = plain("edges = false; cell_size = 4");
    look.effects[0].set("glyphs", (folder / "strip.png").string());
    const Frame ramp = encoded_frame({12, 4}, [](int x, int) { return glm::vec3(x / 11.0f); });
    EXPECT_EQ(row_of(run(look, ramp), 0), "......######");
    look.effects[0].set("magnification", 4.0f);
    EXPECT_EQ(row_of(run(look, ramp), 0), "..##..##..##");
}

}  // namespace
}  // namespace gloam::test
