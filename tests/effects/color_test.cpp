#include "color/transfer.hpp"
#include "effects/catalog.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

using ColorCorrection = DeviceTest;

TEST_F(ColorCorrection, EachKeyFollowsItsFormula) {
    const auto corrected = [&](std::string_view keys) {
        return of_light(effect("color_correction", keys), {0.36f, 0.18f, 0.09f});
    };
    EXPECT_THAT(corrected(""), is_near({0.36f, 0.18f, 0.09f}, 1e-6f));
    EXPECT_THAT(corrected("contrast = 2"), is_near({0.72f, 0.18f, 0.045f}));
    EXPECT_THAT(corrected("contrast = [2, 2, 3]; contrast_curve = 'linear'"), is_near({0.54f, 0.18f, -0.09f}));
    EXPECT_THAT(corrected("brightness = [0.1, 0, -1]; filter = [0.5, 1, 1]; clip = 'black'"),
                is_near({0.23f, 0.18f, 0}));
    EXPECT_THAT(corrected("saturation = 0"), is_near(glm::vec3(0.21177f)));
    EXPECT_THAT(corrected("saturation = [1, 0, 0]"), is_near({0.36f, 0.21177f, 0.21177f}));
}

TEST_F(ColorCorrection, TemperatureWarmsAndTintTurnsMagenta) {
    const glm::vec3 warm = of_light(effect("color_correction", "temperature = 0.3"), glm::vec3(0.5f));
    EXPECT_TRUE(warm.r > warm.g && warm.g > warm.b);
    const glm::vec3 magenta = of_light(effect("color_correction", "tint = 0.3"), glm::vec3(0.5f));
    EXPECT_TRUE(magenta.r > magenta.g && magenta.b > magenta.g);
}

TEST_F(ColorCorrection, GammaAboveOneBrightensAndClampCuts) {
    EXPECT_THAT(of_encoded(effect("gamma", "gamma = 2"), {0, 0.25f, 1}), is_near({0, 0.5f, 1}));
    EXPECT_THAT(of_light(effect("clamp"), {-1, 0.25f, 3}), is_near({0, 0.25f, 1}));
}

using Blend = DeviceTest;

TEST_F(Blend, ModesGiveTheValuesOfTheirSpecification) {
    const std::map<std::string, glm::vec3> expected = {
        {"normal", {0.8f, 0.3f, 0.4f}},
        {"darken", {0.25f, 0.3f, 0.4f}},
        {"multiply", {0.2f, 0.18f, 0.36f}},
        {"color_burn", {0.0625f, 0, 0.75f}},
        {"linear_burn", {0.05f, 0, 0.3f}},
        {"darker_color", {0.8f, 0.3f, 0.4f}},
        {"lighten", {0.8f, 0.6f, 0.9f}},
        {"screen", {0.85f, 0.72f, 0.94f}},
        {"color_dodge", {1, 0.857f, 1}},
        {"add", {1.05f, 0.9f, 1.3f}},
        {"lighter_color", {0.25f, 0.6f, 0.9f}},
        {"overlay", {0.4f, 0.44f, 0.88f}},
        {"soft_light", {0.4f, 0.504f, 0.882f}},
        {"hard_light", {0.7f, 0.36f, 0.72f}},
        {"vivid_light", {0.625f, 0.333f, 0.875f}},
        {"linear_light", {0.85f, 0.2f, 0.7f}},
        {"pin_light", {0.6f, 0.6f, 0.8f}},
        {"hard_mix", {1, 0, 1}},
        {"difference", {0.55f, 0.3f, 0.5f}},
        {"exclusion", {0.65f, 0.54f, 0.58f}},
        {"subtract", {0, 0.3f, 0.5f}},
        {"divide", {0.3125f, 2, 2.25f}},
        {"hue", {0.9687f, 0.3187f, 0.4487f}},  // NOLINT(modernize-use-std-numbers)
        {"saturation", {0.3142f, 0.5834f, 0.8142f}},
        {"color", {0.867f, 0.367f, 0.467f}},
        {"luminosity", {0.183f, 0.533f, 0.833f}},
        {"acerola_light", {0.5625f, 0.4167f, 0.6875f}},
        {"inverse_hard_light", {0.4f, 0.44f, 0.88f}}};
    const Catalog catalog = built_in_effects();
    for (const std::string& mode : catalog.find("blend")->parameter("mode").choices) {
        const Look look = effect("blend", "color = [0.8, 0.3, 0.4]; mode = '" + mode + "'");
        EXPECT_THAT(of_encoded(look, {0.25f, 0.6f, 0.9f}), is_near(expected.at(mode), 0.004f)) << mode;
    }
}

TEST_F(Blend, HighlightsSurviveUnlessClipped) {
    EXPECT_THAT(of_light(effect("blend", "mode = 'overlay'"), glm::vec3(8)), is_near(glm::vec3(8), 1e-3f));
    EXPECT_THAT(of_light(effect("blend", "mode = 'overlay'; clip = true"), glm::vec3(8)), is_near(glm::vec3(1)));
}

TEST_F(Blend, ATextureFileRepeatsAndItsAlphaIsCoverage) {
    const ScratchFolder folder;
    Picture tile{Image({2, 1}, PixelFormat::Rgba8), Encoding::sdr(), true};
    tile.pixels.set(0, 0, {1, 0, 0, 1});
    write_picture(folder / "tile.png", tile);
    const Image result = run(effect("blend", "mode = 'normal'; texture = '" + (folder / "tile.png").string() + "'"),
                             encoded_frame({4, 1}, [](int, int) { return glm::vec3(0.5f); }));
    EXPECT_THAT(glm::vec3(result.at(2, 0)), is_near({1, 0, 0}));
    EXPECT_THAT(glm::vec3(result.at(3, 0)), is_near(glm::vec3(0.5f)));
}

using Tonemap = DeviceTest;

TEST_F(Tonemap, CurvesGiveTheirPublishedValues) {
    const auto grey = [&](std::string_view keys, float light) {
        return of_light(effect("tonemap", keys), glm::vec3(light)).g;
    };
    EXPECT_NEAR(grey("curve = 'reinhard'; white = 2", 1), 0.625, 1e-5);
    EXPECT_NEAR(grey("curve = 'aces_narkowicz'", 1), 2.54 / 3.16, 1e-5);
    EXPECT_NEAR(grey("curve = 'aces_hill'", 1), 1.024488 / 1.654761, 1e-4);
    EXPECT_NEAR(grey("curve = 'hable'", 1), (0.204 / 0.71 - 1 / 15.0) / (19.38 / 24.476 - 1 / 15.0), 1e-4);
    EXPECT_NEAR(srgb_encode(grey("curve = 'agx'", 0.18f)), 0.5, 0.01);
    EXPECT_THAT(of_light(effect("tonemap", "curve = 'pbr_neutral'"), {0.54f, 0.24f, 0.14f}),
                is_near({0.5f, 0.2f, 0.1f}));
    EXPECT_NEAR(grey("curve = 'pbr_neutral'", 1.04f), 0.88, 1e-5);
}

TEST_F(Tonemap, EveryCurveRisesFromBlackToWhite) {
    const Frame ramp =
        light_frame({256, 1}, [](int x, int) { return glm::vec3(x == 0 ? 0 : std::exp2(x / 10.0f - 14)); });
    const Catalog catalog = built_in_effects();
    for (const std::string& curve : catalog.find("tonemap")->parameter("curve").choices) {
        const Image result = run(effect("tonemap", "curve = '" + curve + "'"), ramp);
        EXPECT_NEAR(result.at(0, 0).g, 0, 1e-4) << curve;
        EXPECT_NEAR(result.at(255, 0).g, 1, 0.01) << curve;
        for (int x = 1; x < 256; ++x) EXPECT_GE(result.at(x, 0).g, result.at(x - 1, 0).g - 1e-6f) << curve;
    }
}

}  // namespace
}  // namespace gloam::test
