// What plans for lavapipe do in their own way.

#include <cmath>

#include "base/text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

class ProcessorPlans : public DeviceTest {
protected:
    ProcessorPlans() { plan_options = {DeviceProfile::cpu()}; }

    static constexpr ColorFormat light{PixelFormat::Rgba32f, Encoding::scene_linear()};
    static constexpr ColorFormat encoded{PixelFormat::Rgba32f, Encoding::sdr()};
};

TEST_F(ProcessorPlans, TheSrgbCurvesAreWithinAMillionthOverTwentyStops) {
    constexpr Extent size{256, 64};
    const auto value = [](int x, int y) { return 0.05f * std::exp2(static_cast<float>(y * 256 + x) / 819); };
    Frame frame = light_frame(size, [&](int x, int y) { return glm::vec3(1, -1, 0) * value(x, y); });
    const Image codes = run({}, frame, encoded);
    frame.picture.encoding = Encoding::sdr();
    const Image decoded = run({}, frame, light);
    for (int i = 0; i < size.width * size.height; ++i) {
        const auto [y, x] = std::div(i, size.width);
        const double code = 1.055 * std::pow(double{value(x, y)}, 1 / 2.4) - 0.055;
        const double linear = std::pow((value(x, y) + 0.055) / 1.055, 2.4);
        ASSERT_THAT(glm::vec3(codes.at(x, y)) / static_cast<float>(code), is_near(glm::vec3(1, -1, 0), 1e-6f)) << i;
        ASSERT_THAT(glm::vec3(decoded.at(x, y)) / static_cast<float>(linear), is_near(glm::vec3(1, -1, 0), 1e-6f)) << i;
    }
}

TEST_F(ProcessorPlans, FilteringMatchesTheDriversUpToTheEdges) {
    const Frame frame = sample_frame({97, 61}, true);
    for (const char* keys : {"magnification = 1.37", "magnification = 0.8"}) {
        plan_options = {DeviceProfile::cpu()};
        const auto processor = compile(effect("zoom", keys), frame, eight_bits);
        ASSERT_THAT(processor->plan().passes.back().glsl, testing::Not(testing::HasSubstr("textureLod")));
        plan_options = {DeviceProfile::gpu()};
        EXPECT_EQ(share_beyond_one_code(processor->process(frame).pixels, run(effect("zoom", keys), frame, eight_bits)),
                  0);
    }
}

TEST_F(ProcessorPlans, LongStripsCoverAnOddLargeFrame) {
    const Frame frame = sample_frame({769, 523}, false);
    const auto processor = compile(effect("sharpen"), frame);
    ASSERT_THAT(processor->plan().passes.back().glsl, testing::HasSubstr("240"));
    plan_options.fuse = false;
    EXPECT_EQ(share_beyond_one_code(processor->process(frame).pixels, run(effect("sharpen"), frame)), 0);
}

TEST_F(ProcessorPlans, AStoredMaskFollowsItsParameters) {
    const Frame frame = light_frame({10, 10}, [](int, int) { return glm::vec3(1); });
    const auto processor = compile(effect("vignette"), frame, eight_bits);
    ASSERT_TRUE(processor->plan().passes.front().once);
    // The corner pixel is 0.45 from the centre along each axis, so 1 - 2 (0.45 / radius)^2 of its light is left.
    for (const auto& [radius, code] : {std::pair("0.9", 188), {"0.9", 188}, {"1.8", 240}, {"0.5", 0}}) {
        const Look look = effect("vignette", fmt::format("radius = [{0}, {0}]", radius));
        const Graph& running = processor->plan().graph;
        ASSERT_TRUE(processor->update(build_graph(look, running.format, {}, &running)));
        EXPECT_NEAR(255 * processor->process(frame).pixels.at(0, 0).r, code, 0.6) << radius;
    }
}

}  // namespace
}  // namespace gloam::test
