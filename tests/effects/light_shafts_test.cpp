#include <glm/gtc/matrix_transform.hpp>

#include "support/device_test.hpp"

namespace gloam::test {
namespace {

using LightShafts = DeviceTest;

constexpr Extent shafts_size{256, 256};

/// Shafts with no tint, no streaks, no limit and no fade around the light.
Look shafts(const std::string& keys) {
    return effect("light_shafts", "intensity = 1; color = 1; radius = 100; streaks = 0; highlight_limit = 1e4;" + keys);
}

/// A white sky above row 64, with a white pillar 5 m away on its right, over black ground 200 m away.
Frame sky_and_pillar() {
    Frame frame = light_frame(shafts_size, [](int, int y) { return glm::vec3(y < 64 ? 1 : 0); });
    frame.depth = depth_of(shafts_size, [](int x, int y) { return y >= 64 ? 200.0f : x < 128 ? 1000.0f : 5.0f; });
    return frame;
}

TEST_F(LightShafts, APixelGathersTheMeanOfWhatShinesOnItsWayToTheLight) {
    const Image seen = run(shafts("position = [0.25, 0]; length = 0.9; threshold = 0.25"), sky_and_pillar());
    for (const float y : {96.0f, 160.0f, 240.0f})
        EXPECT_NEAR(seen.at(64, y).g, 0.75 * (64 - 0.1 * y) / (0.9 * y), 0.01) << y;
    EXPECT_EQ(run(shafts("position = [0.25, 0]; length = 0.5"), sky_and_pillar()).at(64, 160).g, 0);
}

TEST_F(LightShafts, WhatIsNearerThanTheLightCastsAShadowHoweverBright) {
    const Image seen = run(shafts("position = [0.5, 0]"), sky_and_pillar());
    EXPECT_GT(seen.at(40, 128).g, 0.2);
    EXPECT_EQ(seen.at(216, 128).g, 0);
    EXPECT_NEAR(run(shafts("position = [0.5, 0]; distance = 4"), sky_and_pillar()).at(215, 128).g, seen.at(40, 128).g,
                0.01);
}

TEST_F(LightShafts, ANearSurfaceHidesTheShaftsBehindIt) {
    Frame frame = sky_and_pillar();
    const float open = run(shafts("position = [0.25, 0]"), frame).at(64, 128).g;
    frame.depth->set(64, 128, glm::vec4(1));
    EXPECT_NEAR(run(shafts("position = [0.25, 0]"), frame).at(64, 128).g / open, 1 - std::exp(-0.1), 1e-3);
}

TEST_F(LightShafts, WithoutDepthAllThatIsBrightShinesAndANoteSaysSo) {
    const Frame flat{sky_and_pillar().picture};
    const Look look = shafts("position = [0.5, 0]");
    const Image seen = run(look, flat);
    EXPECT_GT(seen.at(215, 128).g, 0.2);
    EXPECT_NEAR(seen.at(215, 128).g, seen.at(40, 128).g, 0.01);
    EXPECT_THAT(build_graph(look, {.size = shafts_size}).notes, testing::ElementsAre(testing::HasSubstr("no depth")));
}

TEST_F(LightShafts, StreaksRunStraightFromTheLight) {
    const Frame white = light_frame(shafts_size, [](int, int) { return glm::vec3(1); });
    const Image seen = run(effect("light_shafts", "position = [0, 0]; radius = 100; length = 0.5; streaks = 1"), white);
    std::vector<float> across;
    for (int y = 10; y < 120; y += 2) {
        across.push_back(seen.at(120, y).r);
        EXPECT_NEAR(seen.at(240, 2 * y).r, across.back(), 0.25) << y;
    }
    EXPECT_GT(std::ranges::max(across) - std::ranges::min(across), 0.6);
}

TEST_F(LightShafts, ADirectionFollowsTheCamera) {
    Frame frame = sky_and_pillar();
    frame.state.camera.vertical_fov = 90;
    const auto looking = [&](glm::vec3 ahead) {
        frame.state.camera.view_from_world = glm::lookAt(glm::vec3(3, 2, 1), glm::vec3(3, 2, 1) + ahead, {0, 1, 0});
        return run(shafts("direction = [2, 1.5, -1]"), frame);
    };
    EXPECT_EQ(share_beyond_one_code(looking({1, 0, 0}), run(shafts("position = [0.25, 0.125]"), frame)), 0);
    EXPECT_TRUE(looking({-1, 0, 0}) == frame.picture.pixels);
}

}  // namespace
}  // namespace gloam::test
