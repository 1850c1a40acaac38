#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/device_test.hpp"

namespace gloam::test {
namespace {

/// From 0 to 1, with no pattern that a filter could follow.
float noise(int x, int y) {
    auto bits = static_cast<unsigned>(x) * 0x9e3779b9U + static_cast<unsigned>(y) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
    return static_cast<float>(bits >> 24U) / 255;
}

Frame grey_frame(Extent size, const std::function<float(int x, int y)>& level) {
    return encoded_frame(size, [&](int x, int y) { return glm::vec3(level(x, y)); });
}

/// The root mean square of an image's distance from `level`, within a box.
float roughness(const Image& image, glm::ivec4 box, float level) {
    float sum = 0;
    for (int y = box.y; y < box.w; ++y) {
        for (int x = box.x; x < box.z; ++x) sum += std::pow(image.at(x, y).g - level, 2.0f);
    }
    return std::sqrt(sum / ((box.z - box.x) * (box.w - box.y)));
}

using Kuwahara = DeviceTest;

TEST_F(Kuwahara, EveryMethodRemovesNoiseAndKeepsAnEdgeAboveWhite) {
    const Frame frame =
        grey_frame({64, 48}, [](int x, int y) { return (x < 32 ? 0.15f : 1.95f) + 0.1f * noise(x, y); });
    for (const char* method : {"anisotropic", "generalized", "basic"}) {
        const Image result = run(effect("kuwahara", fmt::format("method = '{}'", method)), frame);
        // The noise's own deviation is 0.1 / sqrt(12) = 0.029.
        EXPECT_LT(roughness(result, {8, 8, 24, 40}, 0.2f), 0.01) << method;
        EXPECT_NEAR(mean(result, {30, 8, 31, 40}).g, 0.2, 0.03) << method;
        EXPECT_NEAR(mean(result, {33, 8, 34, 40}).g, 2.0, 0.03) << method;
    }
}

TEST_F(Kuwahara, BasicTakesTheMeanOfTheCalmestQuadrant) {
    constexpr std::array<float, 9> levels = {0.9f, 0.1f, 0.8f, 0.0f, 0.5f, 0.52f, 1.0f, 0.54f, 0.56f};
    const Frame frame = grey_frame({3, 3}, [&](int x, int y) { return levels.at(3 * y + x); });
    EXPECT_NEAR(run(effect("kuwahara", "method = 'basic'; radius = 1"), frame).at(1, 1).g, 0.53, 1e-4);
}

TEST_F(Kuwahara, AStretchedBrushKeepsThinLinesAtAnyAngle) {
    for (const float angle : {0.0f, 0.5f, 1.3f, 2.4f}) {
        const Frame frame = grey_frame({48, 48}, [&](int x, int y) {
            return 0.5f + 0.4f * std::cos((x - 24) * std::cos(angle) + (y - 24) * std::sin(angle));
        });
        EXPECT_GT(run(effect("kuwahara", "stretch = 8"), frame).at(24, 24).g, 0.82) << angle;
        EXPECT_LT(run(effect("kuwahara", "stretch = 0"), frame).at(24, 24).g, 0.6) << angle;
    }
}

TEST_F(Kuwahara, DepthSetsTheBrushAndTheSkyCanBeSpared) {
    Frame frame = grey_frame({48, 16}, [](int x, int y) { return 0.45f + 0.1f * noise(x, y); });
    frame.depth = depth_of({48, 16}, [](int x, int) { return x < 16 ? 0.01f : x < 32 ? 100.0f : 0.0f; });
    const Image result = run(effect("kuwahara", "near_radius = 0; include_sky = false"), frame);
    for (const int x : {8, 40}) EXPECT_NEAR(result.at(x, 8).g, frame.picture.pixels.at(x, 8).g, 1e-3) << x;
    EXPECT_LT(roughness(result, {16, 0, 32, 16}, 0.5f), 0.012);
}

class DifferenceOfGaussians : public DeviceTest {
protected:
    static Look drawing(std::string_view keys) { return effect("difference_of_gaussians", keys); }

    /// sRGB-encoded, the grey whose CIE L* is 50.
    static constexpr float middle = 0.46633f;
    float of_middle(std::string_view keys) { return of_encoded(drawing(keys), glm::vec3(middle)).g; }
};

TEST_F(DifferenceOfGaussians, AFlatGreyFollowsEachToneCurve) {
    EXPECT_NEAR(of_middle("tones = 'continuous'"), 0.5, 2e-3);
    EXPECT_NEAR(of_middle("threshold = 0.4"), 1, 2e-3);
    EXPECT_NEAR(of_middle("threshold = 0.6; softness = 0.2"), 1 + std::tanh(-0.5), 2e-3);
    EXPECT_NEAR(of_middle("tones = 'steps'; steps = 5; threshold = 0.9"), 0.4, 2e-3);
    EXPECT_NEAR(of_middle("tones = 'soft_steps'; steps = 5; brightness = 0.9; softness = 0.01"), 0.5, 2e-3);
}

TEST_F(DifferenceOfGaussians, EachStyleMixesItsColours) {
    const std::string quarter = "tones = 'continuous'; lighten = 0.5; ink = 0.2; paper = 0.8; ";
    EXPECT_NEAR(of_middle(quarter + "style = 'paper'"), 0.35, 2e-3);
    EXPECT_NEAR(of_middle(quarter + "style = 'color'"), 0.15 + middle / 4, 2e-3);
    EXPECT_NEAR(of_middle(quarter + "style = 'wash'"), 0.1 + middle / 2, 2e-3);
    EXPECT_NEAR(of_middle(quarter + "style = 'colored_pencil'"), 0.2 + 0.75 * middle, 2e-3);
    EXPECT_NEAR(of_encoded(drawing("style = 'color'"), glm::vec3(3)).g, 3, 1e-2);
}

TEST_F(DifferenceOfGaussians, AnEdgeGetsTheDifferenceOfTwoGaussians) {
    // Beside a step of 1/2, a blur takes (1 - w) / 4 from the other side; w = 1 / (σ √2π) is its middle weight.
    const Frame frame = grey_frame({32, 32}, [](int x, int) { return x < 16 ? middle : 1.0f; });
    const double narrow = 0.5 + (1 - 0.39894) / 4;
    const double wide = 0.5 + (1 - 0.39894 / 1.6) / 4;
    for (const char* keys : {"follow_edges = true", "follow_edges = false", "mark_ends = true"}) {
        const Image result = run(drawing(fmt::format("tones = 'continuous'; edge_strength = 5; {}", keys)), frame);
        EXPECT_NEAR(result.at(15, 16).g, narrow + 5 * (narrow - wide), 3e-3) << keys;
    }
}

TEST_F(DifferenceOfGaussians, ADiscGetsAnUnbrokenOutline) {
    const Frame frame = grey_frame({64, 64}, [](int x, int y) {
        return std::clamp(0.7f + 0.4f * (std::hypot(x - 32.0f, y - 32.0f) - 20), 0.5f, 0.9f);
    });
    const Image result = run(drawing(""), frame);
    for (int step = 0; step < 63; ++step) {
        const auto at = [&](float radius) {
            return result
                .at(32 + std::lround(radius * std::cos(0.1f * step)), 32 + std::lround(radius * std::sin(0.1f * step)))
                .g;
        };
        EXPECT_LT(std::min({at(18.2f), at(18.7f), at(19.2f)}), 0.4) << step;
        EXPECT_GT(std::min(at(13), at(24)), 0.99) << step;
    }
}

TEST_F(DifferenceOfGaussians, TakesAnImageAsItsHatch) {
    const ScratchFolder folder;
    write_picture(folder / "grey.png",
                  {painted({2, 2}, PixelFormat::Rgba8, [](int, int) { return glm::vec3(0.4f); }), Encoding::sdr()});
    Look look =
        effect("difference_of_gaussians", "ink = [0, 0, 0]; paper = [1, 1, 1]; softness = 0.01; hatch_layers = 1");
    look.effects[0].set("hatch", (folder / "grey.png").string());
    EXPECT_THAT(of_encoded(look, glm::vec3(0)), is_near(glm::vec3(0.4f), 0.005f));
}

TEST_F(DifferenceOfGaussians, HatchLayersTurnAndHaveTheirOwnThresholds) {
    const Frame frame = grey_frame({64, 64}, [](int, int) { return middle; });
    const auto darkest_line = [&](std::string_view keys, bool is_column) {
        const Image result = run(drawing(fmt::format("hatch = 'pen'; softness = 0.01; hatch_layers = 2; "
                                                     "hatch_angle = 0; hatch_angle_2 = 90; {}",
                                                     keys)),
                                 frame);
        float darkest = 1;
        for (int i = 0; i < 64; ++i) {
            darkest = std::min(darkest,
                               mean(result, is_column ? glm::ivec4(i, 0, i + 1, 64) : glm::ivec4(0, i, 64, i + 1)).g);
        }
        return darkest;
    };
    EXPECT_LT(darkest_line("threshold = 0.6; threshold_2 = 0.4", false), 0.3);
    EXPECT_GT(darkest_line("threshold = 0.6; threshold_2 = 0.4", true), 0.7);
    EXPECT_LT(darkest_line("threshold = 0.4; threshold_2 = 0.6", true), 0.3);
    EXPECT_NEAR(darkest_line("threshold = 0.4; threshold_2 = 0.4", true), 1, 1e-3);
}

using PixelSort = DeviceTest;

TEST_F(PixelSort, MatchesASortOfEachSpanOnLongLines) {
    // Longer than two of the kernel's windows, with runs that cross them, and a line with no gap at all.
    constexpr int length = 5003;
    constexpr int span = 300;
    const auto code = [](int i, int line) {
        const bool is_gap = line > 0 && i % (line == 1 ? 701 : 7) == 3;
        return is_gap ? 0 : 64 + static_cast<int>(127 * noise(i, line));
    };
    for (const bool is_vertical : {false, true}) {
        const Frame frame{
            {painted(is_vertical ? Extent{3, length} : Extent{length, 3}, PixelFormat::Rgba8,
                     [&](int x, int y) { return glm::vec3(is_vertical ? code(y, x) : code(x, y)) / 255.0f; })}};
        const Image result = run(
            effect("pixel_sort", fmt::format("direction = '{}'; range = [0.1, 0.9]; length = {}; length_variation = 0",
                                             is_vertical ? "vertical" : "horizontal", span)),
            frame);
        for (int line = 0; line < 3; ++line) {
            std::vector<int> expected;
            std::vector<int> found;
            for (int i = 0; i < length; ++i) {
                expected.push_back(code(i, line));
                found.push_back(
                    static_cast<int>(std::lround(255 * (is_vertical ? result.at(line, i) : result.at(i, line)).g)));
            }
            for (auto start = expected.begin(); start != expected.end();) {
                const auto end = std::find(start, start + std::min<std::ptrdiff_t>(span, expected.end() - start), 0);
                std::sort(start, end, std::greater());
                start = std::max(end, start + 1);
            }
            EXPECT_TRUE(found == expected) << is_vertical << ' ' << line;
        }
    }
}

TEST_F(PixelSort, SortsByHueAndMovesWholeColours) {
    const std::array<glm::vec3, 4> colors = {{{0, 0, 4}, {1, 0, 0}, {0.5f, 0, 0.5f}, {0, 0.25f, 0}}};
    const Frame frame = encoded_frame({1, 4}, [&](int, int y) { return colors.at(y); });
    const Image result = run(effect("pixel_sort", "range = [0, 1]; sort_by = 'hue'; ascending = true"), frame);
    constexpr std::array<int, 4> order = {1, 3, 0, 2};
    for (int y = 0; y < 4; ++y) EXPECT_EQ(glm::vec3(result.at(0, y)), colors.at(order.at(y))) << y;
}

TEST_F(PixelSort, GammaAndTheMaskConcernOnlySortedPixels) {
    EXPECT_NEAR(of_encoded(effect("pixel_sort", "gamma = 2"), glm::vec3(0.5f)).g, 0.25, 1e-5);
    EXPECT_NEAR(of_encoded(effect("pixel_sort", "gamma = 2"), glm::vec3(0.9f)).g, 0.9, 1e-5);
    EXPECT_EQ(of_encoded(effect("pixel_sort", "show = 'mask'; invert = true"), glm::vec3(0.9f)).g, 1);
}

}  // namespace
}  // namespace gloam::test
