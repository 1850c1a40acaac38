#include "support/device_test.hpp"

namespace gloam::test {
namespace {

class Sharpen : public DeviceTest {
protected:
    float center(std::string_view keys) { return run(effect("sharpen", keys), frame).at(1, 1).g; }

    Frame frame = encoded_frame({3, 3}, [](int x, int y) {
        return glm::vec3(x == 1 && y == 1 ? 0.5f : x == 1 || y == 1 ? 0.4f : 0.1f);
    });
};

TEST_F(Sharpen, AdaptiveMatchesAmdAtBothEndsOfItsRange) {
    EXPECT_NEAR(center("amount = 0.625"), 0.554692, 1e-5);
    EXPECT_NEAR(center("amount = 1"), 0.630248, 1e-5);
    EXPECT_NEAR(center("amount = 0"), 0.5, 1e-6);
}

TEST_F(Sharpen, PlainFadesWithDistance) {
    EXPECT_NEAR(center("method = 'plain'; amount = 0.5"), 0.7, 1e-5);
    frame.depth = depth_of({3, 3}, [](int, int) { return 30.0f; });
    EXPECT_NEAR(center("method = 'plain'; amount = 0.5; fade_start = 10; fade_distance = 20"),
                0.5 + 0.2 / std::exp(1.0), 1e-5);
}

using Fog = DeviceTest;

TEST_F(Fog, EachFalloffFollowsItsFormula) {
    Frame frame = light_frame({1, 1}, [](int, int) { return glm::vec3(1); });
    frame.depth = depth_of({1, 1}, [](int, int) { return 60.0f; });
    const auto through = [&](const std::string& falloff) {
        return run(effect("fog", "color = 0; start = 10; falloff = '" + falloff + "'"), frame).at(0, 0).g;
    };
    EXPECT_NEAR(through("linear"), 0.5, 1e-5);
    EXPECT_NEAR(through("exponential"), std::exp(-0.5), 1e-5);
    EXPECT_NEAR(through("squared"), std::exp(-0.25), 1e-5);
}

using DebugView = DeviceTest;

TEST_F(DebugView, ShowsDepthByRatiosAndNormalsInViewSpace) {
    // With a 90 degree lens, a floor 1 m below the eye that meets a wall at 10 m.
    Frame frame = encoded_frame({100, 100}, [](int, int) { return glm::vec3(0); });
    frame.state.camera.vertical_fov = 90;
    frame.depth = depth_of({100, 100}, [](int, int y) { return y < 55 ? 10.0f : 50 / (y - 49.5f); });
    EXPECT_NEAR(run(effect("debug_view", "show = 'depth'"), frame).at(5, 5).g, 0.5, 1e-4);
    const Image normals = run(effect("debug_view", "show = 'normals'"), frame);
    for (const int y : {0, 54}) EXPECT_THAT(glm::vec3(normals.at(0, y)), is_near({0.5f, 0.5f, 1}, 1e-3f));
    for (const int y : {55, 99}) EXPECT_THAT(glm::vec3(normals.at(99, y)), is_near({0.5f, 1, 0.5f}, 1e-3f));
}

TEST_F(DebugView, MarksValuesOutOfRangeAndStopsFromGrey) {
    EXPECT_THAT(of_light(effect("debug_view", "show = 'over_range'"), {0, 1.1f, 0}), is_near({1, 0, 0}));
    EXPECT_THAT(of_encoded(effect("debug_view", "show = 'over_range'"), glm::vec3(1)), is_near(glm::vec3(0.8f)));
    EXPECT_THAT(of_encoded(effect("debug_view", "show = 'false_color'"), glm::vec3(0.46f)), is_near(glm::vec3(0.5f)));
    EXPECT_THAT(of_light(effect("debug_view", "show = 'false_color'"), glm::vec3(12)), is_near(glm::vec3(1)));
}

}  // namespace
}  // namespace gloam::test
