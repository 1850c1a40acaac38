#include <numbers>
#include <random>

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "support/device_test.hpp"
#include "support/spectrum.hpp"

namespace gloam::test {
namespace {

constexpr Extent hd{1280, 720};
constexpr Extent strip{256, 720};  // radii follow the height alone

/// Grey light in cd/m², as a float picture holds it.
Frame scene(Extent size, const std::function<float(int x, int y)>& candelas,
            PixelFormat format = PixelFormat::Rgba32f) {
    return {{painted(size, format, [&](int x, int y) { return glm::vec3(candelas(x, y) / 1000); }),
             Encoding::scene_linear()}};
}

/// White noise from 0 to twice the mean, the same at every level.
Frame noise(Extent size, float candelas, PixelFormat format = PixelFormat::Rgba32f) {
    std::minstd_rand engine(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same every time
    return scene(size, [&](int, int) { return candelas * static_cast<float>(engine() % 2001) / 1000; }, format);
}

/// The share of its amplitude that each band of detail keeps.
struct Kept {
    double from_16_to_32 = 1;
    double under_8 = 1;
    double under_4 = 1;
};

class NightVision : public DeviceTest {
protected:
    /// `seen` gives the light that comes of noise with a mean in cd/m².
    static void expect_spectrum(const std::function<Image(float)>& seen) {
        const Spectrum before(noise(hd, 1).picture.pixels);
        Kept brighter;
        int between = 0;
        for (const float candelas : {100.f, 3.f, 1.f, 0.3f, 0.1f, 0.05f, 0.035f, 0.03f, 0.025f, 0.02f, 0.01f, 0.003f}) {
            SCOPED_TRACE(candelas);
            const Spectrum after(seen(candelas));
            const auto share = [&](double from, double to) {
                return after.amplitude(from, to) / before.amplitude(from, to);
            };
            const Kept kept{share(16, 32), share(0, 8), share(0, 4)};
            EXPECT_GE(std::min({kept.from_16_to_32, kept.under_8, kept.under_4}), candelas == 100 ? 0.98 : 0);
            EXPECT_LT(kept.under_8, candelas == 0.003f ? 0.01 : brighter.under_8 + 0.002);
            EXPECT_LT(kept.from_16_to_32, brighter.from_16_to_32 + 0.002);
            // The bar is for 70% and less. Holding it from 80% covers the levels that lie between those tried.
            EXPECT_LT(kept.under_4, kept.from_16_to_32 <= 0.8 ? 0.03 : brighter.under_4 + 0.002);
            between += kept.from_16_to_32 > 0.2 && kept.from_16_to_32 < 0.95 ? 1 : 0;
            brighter = kept;
        }
        EXPECT_GE(between, 5);
    }

    /// Half floats in, exposed to just under white at the brightest, and 8 bits out.
    Image through_8_bits(const std::string& between, float candelas) {
        const Look look = look_of(
            fmt::format("[[effect]]\ntype = 'night_vision'\n{}\n[[effect]]\ntype = 'color_correction'\nexposure = {}",
                        between, std::log2(450 / candelas)));
        const Frame frame = noise(hd, candelas, PixelFormat::Rgba16f);
        if (!processor || !processor->update(build_graph(look, frame.format(eight_bits))))
            processor = compile(look, frame, eight_bits);
        return recoded(processor->process(frame).pixels, Encoding::sdr(), Encoding::scene_linear(),
                       PixelFormat::Rgba32f);
    }

    const Look defaults = effect("night_vision");
    std::unique_ptr<Processor> processor;
};

TEST_F(NightVision, TheSpectrumOfNoiseFallsWithTheLight) {
    processor = compile(defaults, noise(hd, 1));
    expect_spectrum([&](float candelas) { return processor->process(noise(hd, candelas)).pixels; });
}

TEST_F(NightVision, TheSpectrumIsTheSameFromHalfFloatsTo8Bits) {
    plan_options = {DeviceProfile::gpu()};
    expect_spectrum([&](float candelas) { return through_8_bits("", candelas); });
}

TEST_F(NightVision, StarlightSurvivesBeingStoredBeforeItIsExposed) {
    const Spectrum after(through_8_bits("[[effect]]\ntype = 'chromatic_aberration'\nshift = 0", 0.001f));
    EXPECT_LT(after.amplitude(0, 8) / Spectrum(noise(hd, 1).picture.pixels).amplitude(0, 8), 0.01);
}

// A cross-fade would keep the same share of every fine wave, for sharpening to restore.
TEST_F(NightVision, EachWaveKeepsWhatAGaussianOfTheRadiusLeaves) {
    processor = compile(defaults, noise(strip, 1));
    for (const float sigma : {1.5f, 2.0f, 3.0f, 4.0f, 5.5f, 7.2f}) {
        const float candelas = 5 / (1 + 499 * sigma / 7.2f);
        // These periods meet the pyramid's texels at every phase.
        for (const int period : {3, 6, 9, 18, 36}) {
            const double frequency = 2 * std::numbers::pi / period;
            const Frame waves = scene(strip, [&](int x, int) { return candelas * (1 + std::sin(frequency * x) / 8); });
            const Image seen = processor->process(waves).pixels;
            double kept = 0;
            for (int x = 56; x < 200; ++x)
                kept += std::sin(frequency * x) * luminance(seen.at(x, 360)) * 1000 / candelas * 8 / 72;
            const double gaussian = std::exp(-0.5 * std::pow(frequency * sigma, 2));
            EXPECT_NEAR(kept, gaussian, gaussian < 0.002 ? 0.01 : 0.04) << sigma << " px, period " << period;
        }
    }
}

TEST_F(NightVision, TheRadiusFollowsTheFramesHeight) {
    for (const int height : {360, 1080, 2160}) {
        const Image seen = run(defaults, scene({256, height}, [](int x, int) { return x < 128 ? 0.001f : 0.005f; }));
        // The slope of a blurred step is the filter itself.
        double variance = 0;
        for (int x = 1; x < 256; ++x)
            variance += std::pow(x - 128, 2) * luminance(seen.at(x, 100) - seen.at(x - 1, 100)) * 1000 / 0.004;
        EXPECT_NEAR(std::sqrt(variance) / height, 0.01, 0.0005) << height;
    }
}

TEST_F(NightVision, WhatIsLitStaysExactAndDoesNotSmearIntoTheDark) {
    for (const float lamp : {1.0f, 30.0f, 1e6f}) {
        const Frame frame = scene(strip, [&](int x, int y) {
            return x >= 100 ? 0.003f : y % 2 == 0 ? lamp : lamp / 2;
        });
        const Image seen = run(defaults, frame);
        for (int x = 102; x < strip.width; ++x)
            ASSERT_NEAR(luminance(seen.at(x, 360)) * 1000, 0.003, 0.0001) << lamp << " cd/m² at " << x;
        for (int x = 0; lamp > 5 && x < 100; ++x) ASSERT_EQ(seen.at(x, 361), frame.picture.pixels.at(x, 361)) << x;
    }
}

TEST_F(NightVision, ADarkSlitOfAnyWidthKeepsItsLevel) {
    const auto slit = [](int width) {
        return scene(strip, [=](int x, int) { return x >= 100 && x < 100 + width ? 0.003f : 1000; });
    };
    processor = compile(effect("night_vision", "radius = 2"), slit(0));
    for (int width = 40; width < 80; width += 2) {
        const Image seen = processor->process(slit(width)).pixels;
        for (int x = 100; x < 100 + width; ++x)
            ASSERT_NEAR(luminance(seen.at(x, 360)) * 1000, 0.003, 0.0001) << width << " px, at " << x;
    }
}

TEST_F(NightVision, ColourFadesFromWhereTheBlurBegins) {
    const auto seen = [&](glm::vec3 color, float candelas) {
        return of_light(defaults, color * candelas / 1000.0f) * 1000.0f / candelas;
    };
    const glm::vec3 red(1 / 0.2126f, 0, 0);
    EXPECT_THAT(seen(red, 5.05f), is_near(red));
    EXPECT_LT(seen(red, 4.5f).r, 0.99f * red.r);
    const glm::vec3 rods = glm::vec3(0.55f, 0.74f, 1) / 0.71838f;
    EXPECT_THAT(seen(glm::vec3(1), 0.01f), is_near(rods, 0.003f));
    EXPECT_THAT(seen(glm::vec3(1), std::sqrt(0.05f)), is_near((rods + 1.0f) / 2.0f, 0.003f));
    EXPECT_LT(luminance(seen(red, 0.003f)), 0.2);
    EXPECT_GT(luminance(seen({0, 0, 1 / 0.0722f}, 0.003f)), 2);
}

TEST_F(NightVision, WhiteLuminanceSaysHowDarkAGameIs) {
    const Frame game{
        {painted(strip, PixelFormat::Rgba8, [](int x, int) { return glm::vec3(x % 2 == 0 ? 0.3f : 0.4f); })}};
    EXPECT_TRUE(run(defaults, game) == game.picture.pixels);
    const Image dark = run(effect("night_vision", "white_luminance = 0.3"), game);
    EXPECT_EQ(dark.at(100, 100), dark.at(101, 100));
}

TEST_F(NightVision, TheInterfaceLightsNothing) {
    const auto is_crosshair = [](int x, int y) { return std::abs(x - 128) < 4 && std::abs(y - 360) < 4; };
    Frame frame = scene(strip, [&](int x, int y) { return is_crosshair(x, y) ? 100 : x % 2 == 0 ? 0.001f : 0.005f; });
    frame.ui_mask = painted(strip, PixelFormat::R8, [&](int x, int y) { return glm::vec3(is_crosshair(x, y)); });
    const Image seen = run(defaults, frame);
    for (int x = 132; x < 150; ++x) EXPECT_NEAR(luminance(seen.at(x, 360)) * 1000, 0.003, 0.0001) << x;
}

TEST_F(NightVision, LaterEffectsSeeDepthBlurredAlike) {
    // This fog turns metres into hundredths of white.
    const Look sonar = look_of(
        "[[effect]]\ntype = 'night_vision'\n"
        "[[effect]]\ntype = 'color_correction'\nfilter = 0\n"
        "[[effect]]\ntype = 'fog'\nfalloff = 'linear'\ndensity = 0.01\ncolor = 1\nsky = 0");
    Frame frame = scene(strip, [](int, int y) { return y < 200 ? 100 : 0.003f; });
    frame.depth = depth_of(strip, [](int x, int y) { return y > 500 ? 1000.0f : x % 6 < 3 ? 10.0f : 30.0f; });
    const Image seen = run(sonar, frame);
    for (int x = 100; x < 106; ++x) {
        EXPECT_NEAR(seen.at(x, 100).g, frame.depth->at(x, 100).r / 100, 1e-5);
        EXPECT_NEAR(seen.at(x, 360).g, 0.15, 0.001);  // the harmonic mean
        EXPECT_EQ(seen.at(x, 650).g, 0);              // still sky
    }
}

TEST(NightVisionLook, ConcealsItsInputWhileEnabledAndNeedsNoDepth) {
    EXPECT_TRUE(effect("night_vision").conceals_input());
    EXPECT_FALSE(effect("night_vision", "enabled = false").conceals_input());
    EXPECT_FALSE(effect("blur").conceals_input());
    EXPECT_THAT(build_graph(effect("night_vision"), {.size = hd}).notes, testing::IsEmpty());
}

}  // namespace
}  // namespace gloam::test
