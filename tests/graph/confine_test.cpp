#include "support/device_test.hpp"

namespace gloam::test {
namespace {

class CommonKeys : public DeviceTest {
protected:
    /// Doubles a frame of ones, so that a pixel less one is the effect's weight there.
    Image doubled(const std::string& keys) { return run(effect("color_correction", "exposure = 1;" + keys), frame); }

    Frame frame = light_frame({100, 100}, [](int, int) { return glm::vec3(1); });
};

TEST_F(CommonKeys, OpacityMixesInTheEffectsOutputSignal) {
    EXPECT_THAT(of_light(effect("color_correction", "exposure = 1; opacity = 0.25"), glm::vec3(0.4f)),
                is_near(glm::vec3(0.5f)));
    // Half way to white in sRGB numbers, where blend works.
    EXPECT_THAT(of_light(effect("blend", "mode = 'normal'; color = 1; opacity = 0.5"), glm::vec3(0)),
                is_near(glm::vec3(0.214041f)));
}

TEST_F(CommonKeys, DepthRangeTakesTheSkyOnlyWithInfinity) {
    frame.depth = depth_of({100, 100}, [](int x, int) { return x < 30 ? 2.0f : x < 60 ? 20.0f : 1e10f; });
    EXPECT_NEAR(mean(doubled("depth_range = [5, 5000]")).r, 1.3, 1e-4);
    EXPECT_NEAR(mean(doubled("depth_range = [5, inf]")).r, 1.7, 1e-4);
}

TEST_F(CommonKeys, AConcaveRegionCoversItsAreaWithSmoothEdges) {
    const Image result = doubled("region = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.5, 0.3], [0.1, 0.9]]");
    EXPECT_NEAR(mean(result).r - 1, 0.64 - 0.24, 0.001);
    EXPECT_EQ(result.at(50, 60).r, 1);
    EXPECT_NEAR(result.at(50, 20).r, 2, 1e-5);
    EXPECT_THAT(result.at(70, 60).r, testing::AllOf(testing::Gt(1.1f), testing::Lt(1.9f)));
}

TEST_F(CommonKeys, TheFeatherFadesInwards) {
    const Image result = doubled("region = [[0.2, -1], [2, -1], [2, 2], [0.2, 2]]; region_feather = 0.2");
    EXPECT_EQ(result.at(19, 50).r, 1);
    EXPECT_NEAR(mean(result, {29, 50, 31, 51}).r, 1.5, 0.01);
    EXPECT_NEAR(result.at(41, 50).r, 2, 1e-5);
}

TEST_F(CommonKeys, AWorldRegionIsProjectedClippedAndHidden) {
    frame.state.camera.vertical_fov = 90;
    const std::string pane = "region_space = 'world'; region = [[-2, -2, -4], [2, -2, -4], [2, 2, -4], [-2, 2, -4]]";
    EXPECT_NEAR(mean(doubled(pane)).r - 1, 0.25, 0.002);
    // A floor that runs from behind the camera to 10 m, where it is 5 pixels below the middle.
    EXPECT_NEAR(
        mean(doubled("region_space = 'world'; region = [[-99, -1, 9], [99, -1, 9], [99, -1, -10], [-99, -1, -10]]")).r -
            1,
        0.45, 0.005);
    frame.depth = depth_of({100, 100}, [](int x, int) { return x < 50 ? 3.0f : 9.0f; });
    EXPECT_NEAR(mean(doubled(pane)).r - 1, 0.125, 0.002);
    EXPECT_THAT(error_of([&] { doubled("region = [[0, 0, 1], [1, 0, 1], [0, 1, 1]]"); }),
                testing::HasSubstr("region_space"));
}

TEST_F(CommonKeys, ATintedPaneHasSharpEdgesAndShowsTheBlurredBackground) {
    // A post at 1 m, the pane at 2 m over pixels 25 to 74, and stripes at 50 m.
    frame = light_frame({100, 100}, [](int, int y) { return glm::vec3(y % 2 == 0 ? 0.2f : 0.8f); });
    frame.depth = depth_of({100, 100}, [](int x, int) { return x >= 60 && x < 70 ? 1.0f : 50.0f; });
    frame.state.camera.vertical_fov = 90;
    const std::string lens = "[[effect]]\ntype = 'depth_of_field'\nfocus_distance = 1\nmax_radius = 6\n";
    const Image blurred = run(look_of(lens), frame);
    const Image result =
        run(look_of(lens + "[[effect]]\ntype = 'tint'\ncolor = [0.25, 0.5, 1]\nregion_space = 'world'\n"
                           "region = [[-1, -1, -2], [1, -1, -2], [1, 1, -2], [-1, 1, -2]]"),
            frame);
    EXPECT_NEAR(blurred.at(40, 50).r, 0.5, 0.1);
    EXPECT_NEAR(blurred.at(65, 50).r, 0.2, 0.05);
    for (int x = 0; x < 100; ++x) {
        const bool is_behind_pane = (x >= 25 && x < 60) || (x >= 70 && x < 75);
        const glm::vec3 glass = is_behind_pane ? glm::vec3(0.25f, 0.5f, 1) : glm::vec3(1);
        EXPECT_THAT(glm::vec3(result.at(x, 50)), is_near(glm::vec3(blurred.at(x, 50)) * glass, 1e-3f)) << x;
    }
}

TEST_F(CommonKeys, AHeavyEffectRunsOnlyInsideItsRegion) {
    frame = sample_frame({100, 100}, false);
    const Look confined = effect("kuwahara", "region = [[0.2, 0.2], [0.6, 0.2], [0.6, 0.6], [0.2, 0.6]]");
    for (const DeviceProfile& profile : {DeviceProfile::gpu(), DeviceProfile::cpu()}) {
        const Plan plan = make_plan(build_graph(confined, {.size = {3840, 2160}}), {profile});
        EXPECT_THAT(plan.passes.back().label, testing::ContainsRegex("kuwahara \\+.*mix_in_where_needed"));
    }
    const Image whole = run(effect("kuwahara"), frame);
    const Image expected = painted({100, 100}, PixelFormat::Rgba8, [&](int x, int y) {
        return (std::min(x, y) >= 20 && std::max(x, y) < 60 ? whole : frame.picture.pixels).at(x, y);
    });
    EXPECT_EQ(share_beyond_one_code(run(confined, frame), expected), 0);
}

}  // namespace
}  // namespace gloam::test
