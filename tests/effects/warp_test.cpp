#include <numbers>

#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

using Tones = DeviceTest;

TEST_F(Tones, TintMultipliesLightAndItsHueCyclesWithTime) {
    EXPECT_THAT(of_light(effect("tint", "color = [0.2, 0.4, 1]"), {5, 1, 0.5f}), is_near({1, 0.4f, 0.5f}));
    EXPECT_THAT(of_light(effect("tint", "color = [1, 0.5, 0]; monochrome = 1"), {0, 1, 0}),
                is_near({0.7152f, 0.3576f, 0}));
    Frame white = light_frame({1, 1}, [](int, int) { return glm::vec3(1); });
    white.state.time = 7;
    EXPECT_THAT(glm::vec3(run(effect("tint", "color = [1, 0.2, 0.2]; cycle = 3"), white).at(0, 0)),
                is_near({0.2f, 1, 0.2f}));
}

TEST_F(Tones, HighContrastGoesByTheMeanOfTheChannels) {
    const Look look = effect("high_contrast", "contrast = 2; midpoint = 0.5");
    EXPECT_THAT(of_encoded(look, {0.6f, 0.15f, 0}), is_near({0.3f, 0.075f, 0}));
    EXPECT_THAT(of_encoded(look, {1, 0.85f, 0.4f}), is_near({1, 0.925f, 0.7f}));
    EXPECT_THAT(of_encoded(look, {0.9f, 0.5f, 0.1f}), is_near({0.9f, 0.5f, 0.1f}));
    EXPECT_THAT(of_encoded(look, glm::vec3(3)), is_near(glm::vec3(3)));
}

TEST_F(Tones, PosterizeRoundsToItsLevels) {
    EXPECT_THAT(of_encoded(effect("posterize", "levels = 5"), {0.1f, 0.4f, 1.7f}), is_near({0, 0.5f, 1.75f}));
    EXPECT_THAT(of_encoded(effect("posterize", "levels = 3; by = 'brightness'"), {0.4f, 0.2f, 0}),
                is_near({0.5f, 0.25f, 0}));
}

class Warps : public DeviceTest {
protected:
    /// Which point of the input shows at a pixel, as an index.
    glm::vec3 source_of(const Look& look, int x, int y) { return run(look, frame).at(x, y); }

    static testing::Matcher<glm::vec3> is_at(float x, float y) { return is_near({x, y, 1}, 0.02f); }

    Frame frame = light_frame({161, 121}, [](int x, int y) { return glm::vec3(x, y, 1); });
};

TEST_F(Warps, LensDistortionFollowsBrownsModel) {
    const float radius_squared = (40 * 40 + 30 * 30) / (80.5f * 80.5f + 60.5f * 60.5f);
    const float factor = 1 + 0.4f * radius_squared;
    const Look bare = effect("lens_distortion", "amount = 0.4; fit = false");
    EXPECT_THAT(source_of(bare, 120, 90), is_at(80 + 40 * factor, 60 + 30 * factor));
    EXPECT_THAT(source_of(bare, 0, 0), is_near(glm::vec3(0)));
    EXPECT_THAT(source_of(effect("lens_distortion", "amount = 0.4"), 120, 90),
                is_at(80 + 40 * factor / 1.4f, 60 + 30 * factor / 1.4f));
}

TEST_F(Warps, WiggleIsASineThatTravelsWithTime) {
    const Look look = effect("wiggle", "amount = [0.05, 0]; wavelength = 0.5; speed = 2");
    EXPECT_THAT(source_of(look, 80, 60), is_at(80, 60));
    frame.state.time = 100.125;
    EXPECT_THAT(source_of(look, 80, 60), is_at(80 + 0.05f * 121, 60));
}

TEST_F(Warps, RipplesMoveAlongTheRadiusAndFade) {
    const Look look = effect("ripples", "amount = 0.04; wavelength = 0.2; reach = 1; shading = 0");
    frame.state.time = 0.1;
    const float radius = 30.0f / 121;
    const float shift =
        0.04f * 121 * std::exp(-radius) * std::sin(2 * std::numbers::pi_v<float> * (radius / 0.2f - 0.1f));
    EXPECT_THAT(source_of(look, 110, 60), is_at(110 + shift, 60));
    EXPECT_THAT(source_of(look, 80, 30), is_at(80, 30 - shift));
    EXPECT_THAT(source_of(look, 80, 60), is_at(80, 60));
}

TEST_F(Warps, ShardsMoveWholeAndWithinTheirAmount) {
    const Image result =
        run(effect("shattered_glass", "amount = 0.05; glint = 0; cracks = 6; shard_length = 2"), frame);
    int moved = 0;
    int rigid = 0;
    for (int x = 10; x < 150; ++x) {
        const float shift = result.at(x, 100).x - x;
        EXPECT_LE(std::abs(shift), 0.05f * 121);
        moved += std::abs(shift) > 0.1f ? 1 : 0;
        rigid += std::abs(result.at(x + 1, 100).x - (x + 1) - shift) < 0.01f ? 1 : 0;
    }
    EXPECT_GT(moved, 100);
    EXPECT_THAT(rigid, testing::AllOf(testing::Gt(100), testing::Lt(140)));
}

TEST_F(Warps, TwoInARowComposeWithAndWithoutFusion) {
    const Look look = look_of(
        "effect = [{type = 'wiggle', amount = [0.05, 0], wavelength = 1, speed = 1},"
        " {type = 'wiggle', amount = [0, 0.1], wavelength = 0.5, speed = 0}]");
    const float two_pi = 2 * std::numbers::pi_v<float>;
    const float y = 60 + 12.1f * std::sin(two_pi * 70.5f / 60.5f);
    const float x = 70 + 6.05f * std::sin(two_pi * (y + 0.5f) / 121);
    EXPECT_THAT(source_of(look, 70, 60), is_at(x, y));
    plan_options.fuse = false;
    EXPECT_THAT(source_of(look, 70, 60), is_at(x, y));
}

TEST(FinalPass, HoldsTheLensBloomsCompositeAndTheGrade) {
    const Look look = look_of(
        "effect = [{type = 'lens_distortion'}, {type = 'chromatic_aberration'}, {type = 'bloom'}, {type = 'vignette'},"
        " {type = 'color_correction', exposure = 1}, {type = 'auto_exposure'}, {type = 'tonemap'}, {type = 'gamma'}]");
    for (const DeviceProfile& profile : {DeviceProfile::gpu(), DeviceProfile::cpu()}) {
        for (const ColorFormat& input : {eight_bits, ColorFormat{PixelFormat::Rgba16f, Encoding::scene_linear()}}) {
            const Plan plan = make_plan(build_graph(look, {.size = {3840, 2160}, .input = input}), {profile});
            for (const Effect& effect : look.effects)
                EXPECT_THAT(plan.passes.back().label + " + ", HasSubstr(effect.label() + " + ")) << profile.name;
        }
    }
}

}  // namespace
}  // namespace gloam::test
