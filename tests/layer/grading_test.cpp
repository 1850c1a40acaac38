// LUTs in a game, HDR and grading signals on its screen, and the inspector.

#include "base/file.hpp"
#include "color/transfer.hpp"
#include "layer/rig/game_test.hpp"
#include "support/pictures.hpp"

namespace gloam::test {
namespace {

const std::string lut = "[[effect]]\ntype = 'lut'\nfile = 'grade.cube'\nspace = 'linear'\n";

/// A cube that multiplies by `factor`.
std::string scaling(float factor) {
    std::string text = "LUT_3D_SIZE 2\n";
    for (int i = 0; i < 8; ++i)
        text += fmt::format("{} {} {}\n", factor * (i & 1), factor * (i >> 1 & 1), factor * (i >> 2));
    return text;
}

using Luts = GameTest;

TEST_F(Luts, AnIdentityShiftsNoPixel) {
    home.write("grade.cube", scaling(1));
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    save_look("[[effect]]\ntype = 'lut'\nfile = 'grade.cube'\n");
    EXPECT_TRUE(shows(untouched()));
}

TEST_F(Luts, ASavedOneShowsAndKeepsEditsAndABrokenOneKeepsTheLast) {
    home.write("grade.cube", scaling(0.5f));
    play(lut + half_light + "enabled = false\n[[key]]\npress = 'F5'\ntoggle = 'color_correction'\n");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tap("F5");
    ASSERT_TRUE(shows(exposed_by(0.25f)));
    home.write("grade.cube", scaling(0.25f).substr(0, 26));
    ASSERT_TRUE(says("grade.cube:3"));
    EXPECT_TRUE(exposed_by(0.25f)(read()));
    write_file(home / "grade.cube", scaling(0.25f));
    EXPECT_TRUE(shows(exposed_by(0.125f)));
}

TEST_F(Luts, OneKeySwitchesThemAndNothingElse) {
    home.write("grade.cube", scaling(0.25f));
    play(half_light + lut);
    ASSERT_TRUE(shows(exposed_by(0.125f)));
    tap("ctrl+End");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tap("ctrl+End");
    EXPECT_TRUE(shows(exposed_by(0.125f)));
}

class OwnScreens : public GameTest {
protected:
    /// What the screen shows, as light. The client can read only its stand-ins, so this goes by screenshots.
    testing::AssertionResult screen_shows(const Encoding& encoding,
                                          const std::function<glm::vec3(glm::vec3)>& of_light) {
        return eventually([&] {
            const Picture shot = read_picture(screenshot("Print", ".png"));
            const Image drawn = read().drawn;
            if (shot.encoding != encoding) return testing::AssertionFailure() << "it is " << name_of(shot.encoding);
            const Image light = painted(drawn.size(), PixelFormat::Rgba32f,
                                        [&](int x, int y) { return of_light(srgb_decode(drawn.at(x, y))); });
            return matches(shot.pixels, recoded(light, Encoding::scene_linear(), encoding, PixelFormat::Rgba32f),
                           {.value = 1.5f / 1023, .first_row = 0});
        });
    }
};

class HdrScreens : public OwnScreens, public testing::WithParamInterface<std::string> {};

TEST_P(HdrScreens, ShowAnSdrGameWithBrighterHighlights) {
    save_settings("paper_white = 203\npeak_luminance = 609\n");
    save_look("");
    start_client(fmt::format("gloam run --encoding {} --look look.toml --", GetParam()), "srgb");
    EXPECT_TRUE(screen_shows(Encoding::hdr10(), [](glm::vec3 light) {
        const float level = std::max(luminance(light), 1e-6f);
        return light * (1 + std::pow(std::max(level - 0.4f, 0.0f) / 0.6f, 3.0f) / level);
    }));
    tap("End");
    tell("resize 360 240");
    EXPECT_TRUE(screen_shows(Encoding::hdr10(), [](glm::vec3 light) { return light; }));
}

INSTANTIATE_TEST_SUITE_P(, HdrScreens, testing::Values("pq", "scrgb"), GameVariants::name);

TEST_F(OwnScreens, TheUngradedSignalStopsBeforeTheLut) {
    home.write("grade.cube", scaling(0));
    save_look(half_light + lut);
    start_client("gloam run --ungraded log --look look.toml --");
    EXPECT_TRUE(screen_shows(Encoding::log(), [](glm::vec3 light) { return 0.5f * light; }));
}

TEST_F(OwnScreens, AScreenWithoutTheSignalSaysSoAndShowsTheLook) {
    save_look(half_light);
    start_client("gloam run --encoding hlg --look look.toml --");
    EXPECT_TRUE(says("cannot be shown as hlg"));
    EXPECT_TRUE(shows(exposed_by(0.5f)));
}

using Inspector = GameTest;

TEST_F(Inspector, ShowsThePicturesColoursInItsGrid) {
    play("[[effect]]\ntype = 'blend'\nmode = 'normal'\ncolor = [0, 1, 0]\n");
    const auto is_green = [](bool wanted) {
        return [=](const GameFrame& frame) {
            return testing::AssertionResult((glm::vec3(frame.presented.at(17, 128)) == glm::vec3(0, 1, 0)) == wanted);
        };
    };
    ASSERT_TRUE(shows(is_green(true)));
    tap("Home");
    ASSERT_TRUE(shows(is_green(false)));
    xdotool("mousemove 165 42");
    tell("draw 3");
    xdotool("click 1");
    EXPECT_TRUE(shows(is_green(true)));
}

}  // namespace
}  // namespace gloam::test
