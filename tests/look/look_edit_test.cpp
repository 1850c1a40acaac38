#include "look/look_edit.hpp"

#include "effects/catalog.hpp"
#include "look/look_text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

constexpr std::string_view written = R"(# My look
format = 1

# Haze first
[[effect]]
type = "fog"
name = "é"  # accents count as one column
density = 1e-2   # per metre
color = [
    0.1, 0.2,
    0.3,
]  # blue
start = 5

[[effect]]
type = 'gamma'

# While playing
[[key]]
press = "f5"
toggle = "gamma"
)";

std::string edited(std::string_view text, const std::function<void(Look&)>& edit) {
    const Catalog catalog = built_in_effects();
    Look look = parse_look(text, "a.toml", catalog);
    edit(look);
    return rewrite_look(text, "a.toml", look, catalog);
}

TEST(LookEdit, AnUntouchedLookKeepsItsText) {
    EXPECT_EQ(edited(written, [](Look&) {}), written);
}

TEST(LookEdit, CommentsStayWithTheirValuesAndEffects) {
    const std::string text = edited(written, [](Look& look) {
        look.opacity = 0.5f;
        look.effects[0].set("name", "ü").set("color", 1.0f).set("sky", 0.0f).unset("start");
        std::swap(look.effects[0], look.effects[1]);
        look.effects.push_back(effect("clamp").effects[0]);
    });
    EXPECT_EQ(text, R"(# My look
format = 1
opacity = 0.5

[[effect]]
type = 'gamma'

# Haze first
[[effect]]
type = "fog"
name = "ü"  # accents count as one column
density = 1e-2   # per metre
color = [1, 1, 1]  # blue
sky = 0

[[effect]]
type = "clamp"

# While playing
[[key]]
press = "f5"
toggle = "gamma"
)");
}

TEST(LookEdit, WindowsLineEndsAndInlineTablesSurvive) {
    const auto brighten = [](Look& look) { look.effects[0].set("gamma", 2.0f); };
    EXPECT_EQ(edited("\xEF\xBB\xBF# a\r\nformat = 1\r\n\r\n[[effect]]\r\ntype = 'gamma'", brighten),
              "# a\r\nformat = 1\r\n\r\n[[effect]]\r\ntype = 'gamma'\r\ngamma = 2\r\n");
    EXPECT_EQ(edited("format = 1\neffect = [{type = 'gamma'}]  # short", brighten),
              "# short\nformat = 1\n\n[[effect]]\ntype = \"gamma\"\ngamma = 2\n");
}

TEST(LookEdit, SettingsKeepTheirCommentsAndGainTables) {
    const Effect defaults(std::make_shared<const EffectType>(EffectType{
        .name = "a game", .parameters = {parameter::fraction("near", 0, ""), {"keys.go", ParameterType::Key}}}));
    Effect settings = parse_settings("format = 1\nnear = 0.5 # mine\n", "s.toml", defaults);
    settings.set("near", 0.25f).set("keys.go", "shift+f1");
    const std::string text = rewrite_settings("format = 1\nnear = 0.5 # mine\n", settings);
    EXPECT_EQ(text, "format = 1\nnear = 0.25 # mine\n\n[keys]\ngo = \"Shift+F1\"\n");
    EXPECT_EQ(parse_settings(text, "s.toml", defaults).text("keys.go"), "Shift+F1");
    EXPECT_THAT(error_of([&] { parse_settings("format = 1\n[keys]\ngo = 'Hmoe'", "s.toml", defaults); }),
                HasSubstr("s.toml:3: there is no key 'Hmoe'; did you mean 'Home'?"));
}

TEST(KeyBindings, ToggleAndStepWithinLimits) {
    Look look = look_of(
        "effect = [{type = 'fog', sky = 0.75}]\nkey = [{press = 'Ctrl+k', toggle = 'fog'},"
        " {press = 'F5', step = 'fog.sky', by = 0.5}, {press = 'F6', step = 'fog.falloff', by = -1}]");
    EXPECT_EQ(look.keys[0].press, (KeyChord{.keysym = 'k', .control = true}));
    EXPECT_EQ(look.keys[1].press.keysym, 0xffc2);
    EXPECT_EQ(look.keys[0].act(look), "fog is off");
    EXPECT_EQ(look.keys[1].act(look), "fog.sky = 1");
    EXPECT_EQ(look.keys[2].act(look), "fog.falloff = \"linear\"");
    EXPECT_EQ(error_of([] { look_of("[[effect]]\ntype = 'fog'\n[[key]]\npress = 'F5'\ntoggle = 'fgo'"); }),
              "test.toml:4: the look has no effect 'fgo'; did you mean 'fog'?");
    EXPECT_THAT(error_of([] { look_of("[[key]]\npress = 'F5'\nstep = 'fog.sky'"); }), HasSubstr("'step' and 'by'"));
}

}  // namespace
}  // namespace gloam::test
