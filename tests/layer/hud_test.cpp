#include "layer/rig/game_test.hpp"

namespace gloam::test {
namespace {

const std::string strong_blur = "[[effect]]\ntype = 'blur'\nradius = 24\n";

/// The look as `gloam apply` gives it.
Image applied(const ScratchFolder& home, const Image& picture) {
    write_picture(home / "scene.png", {converted(picture, PixelFormat::Rgba8), Encoding::sdr()});
    const Outcome outcome = shell(home.path(), "gloam apply scene.png --look look.toml -o applied.png");
    if (outcome.status != 0) fail("{}", outcome.errors);
    return read_picture(home / "applied.png").pixels;
}

using HudIsSpared = GameVariants;

TEST_P(HudIsSpared, AndNotSmearedIntoTheScene) {
    const std::string word = GetParam().substr(0, GetParam().find(' '));
    play(strong_blur, GetParam());
    tell(fmt::format("set {} 0", word));
    const Image blurred = applied(home, read().drawn);
    tell(fmt::format("set {} 1", word));
    const Check right = [&](const GameFrame& frame) {
        return matches(frame.presented, with_hud(blurred, frame.drawn), {1e-6f});
    };
    ASSERT_TRUE(shows(right));
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(right(read()));
}

// The first word brings the HUD.
INSTANTIATE_TEST_SUITE_P(, HudIsSpared,
                         testing::Values("hud", "hud dynamic discard srgb", "hud_pass rgba", "hud_pass dynamic msaa",
                                         "hud_pass offscreen upside_down", "clear_in_pass", "clear_by_pass dynamic"),
                         GameVariants::name);

using Hud = GameTest;

testing::AssertionResult halved_under_hud(const GameFrame& frame) {
    return matches(frame.presented, with_hud(exposed(frame.drawn, 0.5f), frame.drawn), {one_code});
}

TEST_F(Hud, AndDepthComeFromOnePass) {
    play(show_depth, "clear_in_pass discard");
    EXPECT_TRUE(shows([](const GameFrame& frame) {
        return matches(frame.presented, with_hud(scene_depth_view(frame.drawn.size()), frame.drawn), {one_code});
    }));
}

TEST_F(Hud, CanBeMarkedInAlpha) {
    save_settings("hud = 'alpha'\n");
    play(half_light, "hud hud_alpha blit");
    EXPECT_TRUE(shows(halved_under_hud));
}

TEST_F(Hud, AlphaIsNotTrustedUnasked) {
    play(half_light, "hud hud_alpha blit");
    EXPECT_TRUE(shows(exposed_by(0.5f)));
}

TEST_F(Hud, AMenuGetsTheLook) {
    play(half_light, "hud_pass");
    ASSERT_TRUE(shows(halved_under_hud));
    tell("set menu 1");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tell("set menu 0");
    EXPECT_TRUE(shows(halved_under_hud));
}

TEST_F(Hud, GetsTheLookWhenSparingIsOff) {
    save_settings("hud = 'off'\n");
    play(half_light, "hud_pass");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tell("draw 30");
    EXPECT_TRUE(exposed_by(0.5f)(read()));
}

}  // namespace
}  // namespace gloam::test
