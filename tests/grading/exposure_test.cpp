#include "color/exposure.hpp"

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "grading/inspection.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Frame grey(float level, Extent size = {9, 9}) {
    return light_frame(size, [=](int, int) { return glm::vec3(level); });
}

class Exposure : public DeviceTest {
protected:
    float gain(const std::string& keys) { return of_light(effect("exposure", keys), glm::vec3(1)).g; }

    Inspection inspect(const Look& look, const Frame& frame, Probe probe = {}) {
        Processor processor(device, services,
                            make_plan(build_graph(look, frame.format(eight_bits), probe), plan_options));
        EXPECT_EQ(processor.process(frame).pixels, run(look, frame, eight_bits)) << "a probe changed the picture";
        return read_inspection(processor.pipeline()).value();
    }
};

TEST_F(Exposure, HasThePublishedFactorsInBothCalibrations) {
    const std::vector<glm::vec4> rows = {{0, 1256.637, 833.3333, 0.795775},
                                         {7, 9.817477, 6.510417, 101.859},
                                         {12, 0.3067962, 0.2034505, 3259.49},
                                         {15, 0.03834952, 0.02543132, 26075.9},
                                         {18, 0.00479369, 0.003178914, 208608}};
    for (const glm::vec4 row : rows) {
        const std::string ev100 = "ev100 = " + std::to_string(row[0]);
        EXPECT_NEAR(gain(ev100) / row[1], 1, 2e-6) << ev100;
        EXPECT_NEAR(gain(ev100 + "; calibration = 'saturation'") / row[2], 1, 2e-6) << ev100;
        EXPECT_NEAR(white_at_ev100(row[0]) / row[3], 1, 5e-6) << ev100;
    }
    EXPECT_NEAR(std::log2(white_at_ev100(3, Calibration::Saturation) / white_at_ev100(3)), 0.5926, 1e-4);
    // An 18% card under 100,000 lux.
    EXPECT_NEAR(of_light(effect("exposure", "ev100 = 15"), glm::vec3(5.729578f)).g, 0.219727, 1e-6);
}

TEST_F(Exposure, TakesACameraOrStops) {
    EXPECT_NEAR(ev100_of_camera(16, 1.0f / 125, 100), 14.965784, 1e-5);
    EXPECT_NEAR(gain("aperture = 16; shutter = 0.008; iso = 100"), 1256.637 / std::exp2(14.965784), 1e-7);
    EXPECT_NEAR(gain("aperture = 8; shutter = 0.016; iso = 400") / gain("iso = 100"), 32, 1e-4);
    EXPECT_EQ(gain(""), 1);
    EXPECT_EQ(gain("stops = -2"), 0.25f);
    EXPECT_NEAR(gain("ev100 = 8; stops = 1"), 9.817477, 1e-5);
    EXPECT_THAT(build_graph(effect("exposure", "ev100 = 8; iso = 200"), {.size = {1, 1}}).notes,
                ElementsAre(HasSubstr("does not use")));
}

TEST_F(Exposure, KnowsAnSdrWhiteAndThatOfAnEarlierExposure) {
    EXPECT_NEAR(srgb_decode(of_encoded(effect("exposure", "ev100 = 7"), glm::vec3(1)).g), 0.9817477, 1e-5);
    const Look twice = look_of("effect = [{type = 'exposure', ev100 = 3}, {type = 'exposure', ev100 = 7}]");
    EXPECT_NEAR(of_light(twice, glm::vec3(1)).g, 9.817477, 1e-4);
}

TEST_F(Exposure, MoonlightAndTheSunSurviveAStoredImage) {
    for (const auto& [luminance, ev100] : {std::pair(0.0057f, -4.0f), {1.65e9f, 33.0f}}) {
        const Look look =
            look_of("effect = [{type = 'blur'}, {type = 'exposure', ev100 = " + std::to_string(ev100) + "}]");
        EXPECT_NEAR(run(look, grey(luminance / 1000), eight_bits).at(4, 4).g,
                    srgb_encode(luminance / white_at_ev100(ev100)), 0.51 / 255);
    }
}

TEST_F(Exposure, LeavesGuidesAndDebugViewsAlone) {
    for (const std::string exposure : {"{type = 'exposure', stops = -1}", "{type = 'auto_exposure'}"}) {
        const auto after = [&](std::string_view keys) {
            return look_of(fmt::format("effect = [{{{}}}, {}]", keys, exposure));
        };
        const Image lined = run(after("type = 'guides', color = [1, 0, 0]"), grey(0.36f));
        EXPECT_THAT(glm::vec3(lined.at(3, 0)), is_near({1, 0, 0}));
        EXPECT_THAT(glm::vec3(lined.at(0, 0)), is_near(glm::vec3(0.18f)));
        const std::string view = "type = 'debug_view', show = 'false_color'";
        EXPECT_THAT(mean(run(after(view), grey(0.36f))), is_near(srgb_decode({0.85f, 0.85f, 0.2f})));
        const Image part = run(after(view + ", region = [[0, 0], [0.5, 0], [0, 0.5]]"), grey(0.36f, {64, 64}));
        EXPECT_NEAR(part.at(2, 2).b, srgb_decode(0.2f), 1e-4);
        EXPECT_NEAR(part.at(60, 60).b, 0.18, 1e-3);
    }
}

TEST_F(Exposure, AutomaticReportsTheEvThatGivesTheSamePictureAndKeepsItsLimits) {
    // The card is in 100,000 lux, which meters as log2(100000 / 2.5).
    const Frame card = grey(5.729578f);
    EXPECT_NEAR(inspect(effect("auto_exposure"), card).exposures.at(0).ev100, 15.287712, 1e-3);
    const Look other = effect("auto_exposure", "calibration = 'saturation'; compensation = 1");
    EXPECT_NEAR(inspect(other, card).exposures.at(0).ev100, 15.287712 - 0.5926 - 1, 1e-3);
    EXPECT_NEAR(run(effect("auto_exposure", "ev100_limits = [0, 15]"), card).at(0, 0).g, 0.219727, 1e-5);
    EXPECT_NEAR(run(effect("auto_exposure", "ev100_limits = [18, 20]"), card).at(0, 0).g, 0.219727 / 8, 1e-5);
}

TEST_F(Exposure, TheProbeReadsThePictureAfterAnyEffect) {
    const Frame ramp = light_frame({40, 20}, [](int x, int y) { return glm::vec3(x, y, 1); });
    const Look look = look_of("effect = [{type = 'exposure', ev100 = 15}, {type = 'tonemap', curve = 'clamp'}]");
    const Inspection input = inspect(look, ramp, {0, {10, 1}});
    EXPECT_EQ(input.light, inspect_image(ramp.picture.pixels, ramp.picture.encoding, {10, 1}).light);
    EXPECT_EQ(input.light.front(), glm::vec3(7, 0, 1));
    EXPECT_EQ(input.light.back(), glm::vec3(13, 4, 1));
    EXPECT_NEAR(input.luminance(Inspection::center), 2913.4, 0.01);

    const Inspection exposed = inspect(look, ramp, {1, {10, 1}});
    EXPECT_NEAR(exposed.light[Inspection::center].r, 0.3834952, 1e-6);
    EXPECT_NEAR(exposed.luminance(Inspection::center), 2913.4, 0.01);
    EXPECT_NEAR(exposed.signal.samples.back().b, srgb_encode(0.03834952f), 1e-5);

    const Inspection shown = inspect(look, ramp, {.at = {10, 1}});
    EXPECT_TRUE(shown.is_tone_mapped);
    EXPECT_NEAR(shown.luminance(Inspection::center), 291.34 * 0.03834952, 1e-3);
    EXPECT_TRUE(inspect(effect("tonemap", "opacity = 1"), grey(0)).is_tone_mapped) << "as in the overlay";
    EXPECT_TRUE(build_graph(look, ramp.format({}), Probe{})
                    .same_structure(build_graph(look, ramp.format({}), Probe{.at = {3, 3}})));
}

}  // namespace
}  // namespace gloam::test
