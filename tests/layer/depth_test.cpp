#include "layer/rig/game_test.hpp"

namespace gloam::test {
namespace {

using DepthIsFound = GameVariants;

TEST_P(DepthIsFound, WithoutASetting) {
    // Otherwise a HUD would show through the view of depth.
    if (has("clear")) save_settings("hud = 'off'\n");
    play(show_depth, GetParam());
    const Check right = scene_depth(has("scaled") ? 1 : 0);
    ASSERT_TRUE(shows(right));
    // Not by luck, and not only in some of the frames in flight.
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(right(read()));
}

INSTANTIATE_TEST_SUITE_P(, DepthIsFound,
                         testing::Values("", "reversed", "discard d16", "dynamic discard d24s8", "transient",
                                         "dynamic transient reversed", "aliased", "dynamic aliased", "msaa discard",
                                         "dynamic msaa transient reversed", "clear_in_pass",
                                         "dynamic clear_in_pass discard", "msaa clear_in_pass",
                                         "clear_by_pass reversed", "dynamic clear_by_pass", "shadow decoy",
                                         "dynamic shadow decoy reversed", "negative_viewport", "offscreen upside_down",
                                         "dynamic blit upside_down negative_viewport", "offscreen scaled",
                                         "dynamic blit scaled upside_down", "secondary discard decoy",
                                         "dynamic secondary discard decoy", "compute_present", "rgba two_windows"),
                         GameVariants::name);

using Depth = GameTest;

TEST_F(Depth, ALookThatHasItsDepthStillSaysWhatElseItLacks) {
    play("[[effect]]\ntype = 'light_bands'\n" + show_depth);
    EXPECT_TRUE(says("bands blurred luminance"));
}

TEST_F(Depth, FollowsAResizeAndAChangeOfResolution) {
    play(show_depth, "offscreen discard");
    ASSERT_TRUE(shows(scene_depth()));
    tell("resize 400 300");
    ASSERT_TRUE(shows(scene_depth()));
    tell("set scaled 1");
    // In the very next frame, since a game with dynamic resolution may change it in every one.
    EXPECT_TRUE(scene_depth(1)(read()));
}

TEST_F(Depth, SettingsOverrideWhatWasFound) {
    save_settings("depth_flip = 'flipped'\n");
    play(show_depth);
    const Image upright = scene_depth_view({320, 200});
    Image flipped = upright;
    for (int y = 0; y < 200; ++y) std::ranges::copy(upright.row(199 - y), flipped.row(y).begin());
    EXPECT_TRUE(shows([&](const GameFrame& frame) { return matches(frame.presented, flipped, {one_code}); }));
}

TEST_F(Depth, IsNotCopiedWithoutNeed) {
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tell("draw 10");
    EXPECT_EQ(shim.work.depth_commands, 0);

    save_look(show_depth);
    ASSERT_TRUE(shows(scene_depth()));
    EXPECT_GT(ten_frames().depth_commands, 0);

    save_look(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    EXPECT_TRUE(eventually([&] { return testing::AssertionResult(ten_frames().depth_commands == 0); }));
}

TEST_F(Depth, IsNeverTouchedWithNoDepth) {
    save_look(half_light + "[[effect]]\ntype = 'fog'\ndensity = 1\n");
    start_client("gloam run --no-depth --look look.toml --", "transient");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    EXPECT_FALSE(read_depth_layer(screenshot("shift+Print", ".exr")));
    EXPECT_EQ(shim.work.depth_commands, 0);
    EXPECT_EQ(shim.depth_usage, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT);
}

struct Program {
    std::string name;
    std::string command;
};

class RealPrograms : public GameTest, public testing::WithParamInterface<Program> {};

TEST_P(RealPrograms, GiveTheDepthOfWhatTheyDraw) {
    save_look("[[effect]]\ntype = 'fog'\n");
    // With no window manager, keys go to the window under the pointer.
    xdotool("mousemove 150 150");
    start("gloam run --look look.toml " + GetParam().command);
    ASSERT_TRUE(eventually([&] { return testing::AssertionResult(shim.work.dispatches > 10); }));
    EXPECT_TRUE(eventually([&] {
        const auto file = screenshot("shift+Print", ".exr");
        const auto depth = read_depth_layer(file);
        if (!depth) return testing::AssertionFailure() << "there is no depth";
        const Outline outline = compare_outlines(read_picture(file).pixels, *depth);
        return testing::AssertionResult(outline.covered > 0.1 && outline.covered < 0.9 && outline.disagreement < 0.02)
               << outline.covered << " has depth, and " << outline.disagreement << " disagrees with the colour";
    }));
    stop();
}

INSTANTIATE_TEST_SUITE_P(, RealPrograms,
                         testing::Values(Program{"vkcube", "-- vkcube --width 320 --height 320"},
                                         Program{"glxgears", "--opengl -- glxgears"},
                                         Program{"glxgears_msaa", "--opengl -- glxgears -samples 4"},
                                         Program{"vkd3d_gears", "-- vkd3d-gears"}),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace gloam::test
