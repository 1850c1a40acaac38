// The pixels that reach the screen and the screenshots.

#include "layer/rig/game_test.hpp"
#include "support/pictures.hpp"

namespace gloam::test {
namespace {

class Formats : public GameVariants {
protected:
    static Encoding encoding(float paper_white) {
        if (has("hdr10")) return {Transfer::Pq, Primaries::Rec2020, paper_white};
        if (has("scrgb")) return {Transfer::Linear, Primaries::Rec709, paper_white};
        return Encoding::sdr();
    }
};

TEST_P(Formats, LooksWorkOnLightAndAnEmptyOneIsExact) {
    play(half_light, GetParam());
    ASSERT_TRUE(shows(exposed_by(0.5f, encoding(203))));

    const glm::vec3 color(1, 0.6f, 0.2f);
    const glm::vec3 stored = to_stored(to_light(color, Encoding::sdr()), encoding(203));
    save_look("[[effect]]\ntype = 'blend'\nmode = 'normal'\ncolor = [1, 0.6, 0.2]\n");
    const Image flat = painted({320, 200}, PixelFormat::Rgba32f, [&](int, int) { return stored; });
    EXPECT_TRUE(shows([&](const GameFrame& frame) { return matches(frame.presented, flat, {one_code / 4}); }));

    save_look("");
    EXPECT_TRUE(shows(untouched()));
}

TEST_P(Formats, OverlayWhiteIsPaperWhite) {
    save_settings("paper_white = 400\n");
    // On black, all light is the overlay's.
    play("[[effect]]\ntype = 'blend'\nmode = 'normal'\ncolor = [0, 0, 0]\n", GetParam());
    ASSERT_TRUE(shows([](const GameFrame& frame) {
        return matches(frame.presented, Image(frame.drawn.size(), PixelFormat::Rgba32f));
    }));
    tap("Home");
    ASSERT_TRUE(shows([](const GameFrame& frame) {
        return !matches(frame.presented, Image(frame.drawn.size(), PixelFormat::Rgba32f));
    }));
    EXPECT_NEAR(brightest_change(read(), encoding(400)), 1, 0.03);
}

INSTANTIATE_TEST_SUITE_P(, Formats, testing::Values("", "srgb", "ten_bit", "hdr10", "scrgb"), GameVariants::name);

using Pictures = GameTest;

TEST_F(Pictures, TenBitsSurviveALookThatChangesNothing) {
    play(half_light, "ten_bit");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    save_look(half_light + "[[effect]]\ntype = 'color_correction'\nexposure = 1\n");
    EXPECT_TRUE(shows(untouched()));
}

using WithoutStorage = GameVariants;

TEST_P(WithoutStorage, TheLookIsCopiedToTheScreen) {
    shim.no_storage = true;
    play(half_light, GetParam());
    EXPECT_TRUE(shows(exposed_by(0.5f, has("hdr10") ? Encoding::hdr10() : Encoding::sdr())));
}

INSTANTIATE_TEST_SUITE_P(, WithoutStorage, testing::Values("srgb", "hdr10", "compute_present"), GameVariants::name);

using SameAsApply = GameVariants;

TEST_P(SameAsApply, OnScreenAndInAScreenshot) {
    const std::string look =
        "[[effect]]\ntype = 'bloom'\nthreshold = 0.3\nlevels = 2\n[[effect]]\ntype = 'sharpen'\n"
        "[[effect]]\ntype = 'gamma'\ngamma = 0.8\n";
    play(look, GetParam());
    write_picture(home / "drawn.png", {converted(read().drawn, PixelFormat::Rgba8), Encoding::sdr()});
    ASSERT_EQ(shell(home.path(), "gloam apply drawn.png --look look.toml -o applied.png --device llvmpipe").status, 0);
    const Image applied = converted(read_picture(home / "applied.png").pixels, PixelFormat::Rgba32f);
    EXPECT_TRUE(shows([&](const GameFrame& frame) { return matches(frame.presented, applied, {1e-6f}); }));

    tap("Home");  // which a screenshot leaves out
    EXPECT_TRUE(shows([&](const GameFrame& frame) { return !matches(frame.presented, applied, {one_code}); }));
    EXPECT_TRUE(matches(read_picture(screenshot("Print", ".png")).pixels, applied, {.value = 1e-6f, .first_row = 0}));
}

INSTANTIATE_TEST_SUITE_P(, SameAsApply, testing::Values("", "srgb"), GameVariants::name);

TEST_F(Pictures, ARawScreenshotHoldsTheInputAndItsDepth) {
    // The look does not need depth, so the key must ask for it.
    play(half_light, "discard reversed offscreen upside_down");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    const auto file = screenshot("shift+Print", ".exr");
    const Image drawn = read().drawn;
    const auto depth = read_depth_layer(file);
    ASSERT_TRUE(depth);
    EXPECT_TRUE(matches(depth_view(*depth), scene_depth_view(drawn.size()), {.value = 1e-3f, .first_row = 0}));

    const std::string regrade = fmt::format("gloam apply '{}' --look look.toml -o regraded.png", file.string());
    ASSERT_EQ(shell(home.path(), regrade).status, 0);
    EXPECT_TRUE(
        matches(read_picture(home / "regraded.png").pixels, exposed(drawn, 0.5f), {.value = one_code, .first_row = 0}));
}

}  // namespace
}  // namespace gloam::test
