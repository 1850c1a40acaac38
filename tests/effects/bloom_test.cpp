#include "support/device_test.hpp"

namespace gloam::test {
namespace {

using Bloom = DeviceTest;

TEST_F(Bloom, TheThresholdIsSoftAndTheGlowHasItsOwnGrade) {
    const auto glow = [&](float level, const std::string& keys) {
        return of_light(
            effect("bloom",
                   "mode = 'glow_only'; intensity = 1; threshold = 1; softness = 0.5; highlight_limit = 1e6;" + keys),
            glm::vec3(level));
    };
    EXPECT_EQ(glow(0.49f, "").g, 0);
    EXPECT_NEAR(glow(1, "").g, 0.5, 1e-4);
    EXPECT_THAT(glow(2, "filter = [1, 0.5, 0]; exposure = 1"), is_near({4, 2, 0}, 1e-3f));
}

TEST_F(Bloom, AMovingSparkKeepsItsGlow) {
    const auto spark_at = [](int at) {
        return light_frame({256, 256},
                           [=](int x, int y) { return glm::vec3((x == at || x == at + 1) && y == at ? 64 : 0); });
    };
    const auto processor = compile(effect("bloom", "mode = 'glow_only'; intensity = 1; levels = 4"), spark_at(0));
    std::vector<float> nearby;
    for (int at = 120; at < 136; ++at) {
        const Image glow = processor->process(spark_at(at)).pixels;
        // Two pixels, each halved by the highlight limit of 64.
        EXPECT_NEAR(mean(glow).g * 256 * 256, 64, 0.3) << at;
        nearby.push_back(mean(glow, {at - 12, at - 12, at + 14, at + 13}).g);
    }
    EXPECT_LT(std::ranges::max(nearby) / std::ranges::min(nearby), 1.03);
}

TEST_F(Bloom, SparseSamplingAveragesEvenPixelsAndDampingFavoursTheDarkOnes) {
    const Frame bars = light_frame({16, 16}, [](int x, int) {
        return glm::vec3(x % 2 == 1 ? 100 : x % 4 == 0 ? 3 : 0);
    });
    const std::string keys =
        "mode = 'glow_only'; intensity = 1; threshold = 0; highlight_limit = 1e6; levels = 1; sampling = 'sparse';";
    EXPECT_NEAR(run(effect("bloom", keys), bars).at(8, 8).g, 1.5, 1e-3);
    EXPECT_NEAR(run(effect("bloom", keys + "damping = 1"), bars).at(8, 8).g, 0.75 / 1.25, 1e-3);
}

TEST_F(Bloom, TheSkyAndTheInterfaceCanBeKeptFromGlowing) {
    Frame frame = light_frame({32, 32}, [](int x, int) { return glm::vec3(x < 16 ? 10 : 0); });
    EXPECT_GT(run(effect("bloom"), frame).at(16, 16).g, 0.1);
    frame.depth = depth_of({32, 32}, [](int x, int) { return x < 16 ? 1000.0f : 5.0f; });
    EXPECT_EQ(run(effect("bloom", "include_sky = false"), frame).at(16, 16).g, 0);
    frame.ui_mask = painted({32, 32}, PixelFormat::R8, [](int x, int) { return glm::vec3(x < 16 ? 1 : 0); });
    EXPECT_EQ(run(effect("bloom"), frame).at(16, 16).g, 0);
}

}  // namespace
}  // namespace gloam::test
