// Hotkeys, and the overlay's hold on the mouse and keyboard.

#include <sstream>

#include "layer/rig/game_test.hpp"

namespace gloam::test {
namespace {

using Keys = GameTest;

TEST_F(Keys, TenOfTenInstantTapsCount) {
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    for (int i = 1; i <= 10; ++i) {
        tap("End");  // between two frames
        ASSERT_TRUE(shows(i % 2 == 1 ? untouched() : exposed_by(0.5f))) << "tap " << i;
    }
}

TEST_F(Keys, InAnotherWindowDoNothing) {
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    xdotool("mousemove 100 100");  // the pointer stays over the game; the other window takes the focus
    const auto other = spawn("gloam_test_client aside");
    other->send("draw 1");
    ASSERT_TRUE(other->receive());
    tap("End");
    tell("draw 5");
    tap("Home");  // and this one is still unread when the focus returns

    // Keys are handled in order, so the screenshot shows that the others have been.
    tell("focus 0");
    screenshot("Print", ".png");
    EXPECT_TRUE(exposed_by(0.5f)(read()));
}

TEST_F(Keys, CanBeRebound) {
    save_settings("[keys]\ntoggle = 'Ctrl+F9'\n");
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    for (const char* key : {"End", "F9"}) {
        tap(key);
        screenshot("Print", ".png");
        ASSERT_TRUE(exposed_by(0.5f)(read())) << key;
    }
    tap("ctrl+F9");
    EXPECT_TRUE(shows(untouched()));
}

TEST_F(Keys, GoToTheNextLook) {
    home.write("look2.toml", "format = 1\n" + quarter_light);
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tap("shift+End");
    EXPECT_TRUE(shows(exposed_by(0.25f)));
}

TEST_F(Keys, OfALookToggleAnEffectAndStepAParameter) {
    play(half_light +
         "name = 'dim'\n"
         "[[key]]\npress = 'F5'\ntoggle = 'dim'\n"
         "[[key]]\npress = 'F6'\nstep = 'dim.exposure'\nby = -1\n");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tap("F5");
    ASSERT_TRUE(shows(untouched()));
    tap("F5");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    tap("F6 F6");
    EXPECT_TRUE(shows(exposed_by(0.125f)));
}

class Overlay : public GameTest {
protected:
    /// How many motion, raw motion, button and key events the game gets from some of each.
    std::array<int, 4> events_from_playing() {
        std::array<int, 4> before{};
        std::array<int, 4> after{};
        std::istringstream(tell("input")) >> before[0] >> before[1] >> before[2] >> before[3];
        xdotool("mousemove_relative 3 2 mousemove_relative -- -3 -2 click --delay 0 2 key --delay 0 w");
        tell("draw 2");
        std::istringstream(tell("input")) >> after[0] >> after[1] >> after[2] >> after[3];
        std::ranges::transform(after, before, after.begin(), std::minus());
        return after;
    }
};

TEST_F(Overlay, TakesTheInputFromAGameThatHoldsTheMouseAndGivesItBack) {
    play(half_light);
    xdotool("mousemove 100 100");
    tell("grab 0");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    ASSERT_THAT(events_from_playing(), testing::Each(testing::Gt(0)));

    tap("Home");
    ASSERT_TRUE(shows([](const GameFrame& frame) { return !exposed_by(0.5f)(frame); }));
    EXPECT_THAT(events_from_playing(), testing::Each(0));

    tap("Home");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    EXPECT_THAT(events_from_playing(), testing::Each(testing::Gt(0)));
    // The grab is back too: it keeps the pointer in the window.
    const auto pointer = spawn("xdotool mousemove_relative 600 0 getmouselocation");
    EXPECT_THAT(pointer->receive().value_or(""), testing::StartsWith("x:319 "));
}

}  // namespace
}  // namespace gloam::test
