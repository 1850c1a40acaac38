#include <random>

#include "color/transfer.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

using SignalModel = DeviceTest;

/// An effect that asks for cd/m^2, reads it back from memory, and applies `function` of probe.glsl.
Look luminance_probe(const std::string& function) {
    EffectType type{.name = "probe", .signal = Signal::Luminance};
    type.shader = {"probe.glsl",
                   "vec3 keep(Pixel pixel) { return color_sample(pixel.uv); }\n"
                   "vec3 add_50_nits(Pixel pixel) { return color_sample(pixel.uv) + 0.05; }"};
    type.build = [function](Builder& builder, const Effect& effect) {
        builder.apply(Stage(effect, function).filtered("color", builder.picture()));
    };
    return {.effects = {Effect(std::make_shared<const EffectType>(type))}};
}

TEST_F(SignalModel, AnEmptyLookIsExactInEveryFormat) {
    std::mt19937 random(1);
    for (const PixelFormat format :
         {PixelFormat::Rgba8, PixelFormat::Rgba16, PixelFormat::Rgba16f, PixelFormat::Rgba32f}) {
        const bool is_float = traits(format).is_float;
        Frame frame{{Image({67, 35}, format), is_float ? Encoding::scene_linear() : Encoding::sdr(), true}};
        // One exponent bit off and one on: no NaN and no subnormal, which a device may change.
        for (std::byte& byte : frame.picture.pixels.bytes())
            byte = std::byte(is_float ? (random() & 0xef) | 0x04 : random());
        EXPECT_TRUE(run({}, frame) == frame.picture.pixels) << traits(format).name;
        EXPECT_TRUE(run(effect("bloom", "enabled = false"), frame) == frame.picture.pixels);
    }
}

TEST_F(SignalModel, EffectsWorkInLightOnEncodedInput) {
    EXPECT_THAT(of_encoded(effect("color_correction", "exposure = 1"), glm::vec3(0.5f)), is_near(glm::vec3(0.685836f)));
}

TEST_F(SignalModel, ALookOnSrgbNumbersDoesNotDecode) {
    Look look = effect("color_correction", "exposure = 1");
    look.srgb_numbers = true;
    EXPECT_THAT(of_encoded(look, glm::vec3(0.25f)), is_near(glm::vec3(0.5f)));
    EXPECT_THAT(of_light(look, glm::vec3(0.214041f)), is_near(glm::vec3(1)));
}

TEST_F(SignalModel, FloatOutputKeepsHighlightsAndNegatives) {
    const Look look =
        look_of("effect = [{type = 'color_correction', exposure = 1}, {type = 'sharpen'}, {type = 'gamma'}]");
    EXPECT_THAT(of_light(look, {50, -0.25f, 0.1f}), is_near({100, -0.5f, 0.2f}, 2e-3f));
}

TEST_F(SignalModel, WhiteLuminanceLinksExposedValuesToCandelas) {
    EXPECT_THAT(of_light(luminance_probe("add_50_nits"), glm::vec3(0.25f)), is_near(glm::vec3(0.3f)));
    EXPECT_THAT(of_encoded(luminance_probe("add_50_nits"), glm::vec3(0)), is_near(glm::vec3(srgb_encode(0.5f))));
}

TEST_F(SignalModel, HalfFloatsAreScaledToKeepDimLight) {
    Frame frame{
        {painted({1, 1}, PixelFormat::Rgba16f, [](int, int) { return glm::vec3(0.01f); }), Encoding::scene_linear()}};
    frame.picture.encoding.white_luminance = 0.003f;  // unscaled, 3e-8 would be stored as 0
    EXPECT_THAT(glm::vec3(run(luminance_probe("keep"), frame).at(0, 0)), is_near(glm::vec3(0.01f), 2e-5f));
}

TEST_F(SignalModel, StoresSaturate) {
    const Frame frame{
        {painted({1, 1}, PixelFormat::Rgba16f, [](int, int) { return glm::vec3(6e4f); }), Encoding::scene_linear()}};
    EXPECT_EQ(run(effect("color_correction", "exposure = 4"), frame).at(0, 0).g, 65504);
}

TEST_F(SignalModel, Hdr10IsDecodedToRec709RelativeToWhite) {
    const glm::vec3 red = pq_encode(203.0f * glm::vec3(0.6274f, 0.0691f, 0.0164f));
    const Frame frame{{painted({1, 1}, PixelFormat::Rgba16, [&](int, int) { return red; }), Encoding::hdr10()}};
    EXPECT_THAT(glm::vec3(run({}, frame, ColorFormat{PixelFormat::Rgba32f, Encoding::scene_linear()}).at(0, 0)),
                is_near({1, 0, 0}, 1e-3f));
    EXPECT_THAT(glm::vec3(run(effect("gamma"), frame).at(0, 0)), is_near(red));
}

TEST_F(SignalModel, AlphaPassesThroughAndIsNoMaskUnlessAsked) {
    Frame frame{{Image({2, 1}, PixelFormat::Rgba8), Encoding::sdr(), true}};
    frame.picture.pixels.set(0, 0, {0.2f, 0.2f, 0.2f, 1});
    frame.picture.pixels.set(1, 0, {0.2f, 0.2f, 0.2f, 0});
    const Look white = effect("blend", "mode = 'normal'; color = 1");
    EXPECT_EQ(run(white, frame).at(0, 0), glm::vec4(1));
    frame.alpha_is_ui_mask = true;
    const Image masked = run(white, frame);
    EXPECT_EQ(masked.at(0, 0), frame.picture.pixels.at(0, 0));
    EXPECT_EQ(masked.at(1, 0), glm::vec4(1, 1, 1, 0));
}

TEST_F(SignalModel, DepthInEveryEncodingAndSizeGivesTheSameMetres) {
    const Look fog = effect("fog", "falloff = 'linear'; density = 0.01; color = 1; sky = 0.75");
    Frame frame = light_frame({4, 2}, [](int, int) { return glm::vec3(0); });
    frame.state.camera = {.near = 1, .far = 101};
    const float raw = 101.0f / 100 * (1 - 1.0f / 20);  // 20 m
    const std::array<std::tuple<DepthEncoding, float, float>, 4> cases = {{{DepthEncoding::Metres, 20, 1e10f},
                                                                           {DepthEncoding::Metres, 20, 0},
                                                                           {DepthEncoding::Raw, raw, 1},
                                                                           {DepthEncoding::Reversed, 1 - raw, 0}}};
    for (const auto& [encoding, surface, sky] : cases) {
        frame.depth = Image({2, 1}, PixelFormat::R32f);
        frame.depth->set(0, 0, glm::vec4(surface));
        frame.depth->set(1, 0, glm::vec4(sky));
        frame.depth_encoding = encoding;
        const Image result = run(fog, frame);
        EXPECT_NEAR(result.at(1, 1).r, 0.2, 1e-4);
        EXPECT_NEAR(result.at(2, 0).r, 0.75, 1e-4);
    }
}

}  // namespace
}  // namespace gloam::test
