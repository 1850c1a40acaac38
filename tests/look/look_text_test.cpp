#include "look/look_text.hpp"

#include "effects/catalog.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

std::string error_in(std::string_view type, std::string_view keys) {
    return error_of([&] { effect(type, keys); });
}

TEST(LookText, EachMistakeGivesFileLineAndNearestName) {
    EXPECT_EQ(error_in("blom", ""), "test.toml:3: there is no effect 'blom'; did you mean 'bloom'?");
    EXPECT_EQ(error_in("fog", "start = 1; densty = 1"),
              "test.toml:5: fog has no key 'densty'; did you mean 'density'?");
    EXPECT_EQ(error_in("fog", "density = 'thick'"), "test.toml:4: 'density' takes a number, not \"thick\"");
    EXPECT_EQ(error_in("fog", "density = -1"), "test.toml:4: 'density' is -1, but must be from 0 to 1000 1/m");
    EXPECT_EQ(error_in("tonemap", "curve = 'habel'"),
              "test.toml:4: 'curve' cannot be \"habel\"; did you mean 'hable'?");
    EXPECT_THAT(error_in("blend", "mode = 'add'; texture = 'gone.png'"),
                HasSubstr("test.toml:5: gone.png: no such file"));
    EXPECT_THAT(error_in("blend", "texture = 'papre'"), HasSubstr("did you mean 'paper'?"));
    EXPECT_THAT(error_in("fog", "density = nan"), HasSubstr("must be from 0"));
    EXPECT_THAT(error_in("fog", "color = [1, 2]"), HasSubstr("one number, or three"));
    EXPECT_THAT(error_in("fog", "color = [1, 'a', 2]"), HasSubstr("only numbers"));
    EXPECT_THAT(error_in("fog", "depth_range = [9, 2]"), HasSubstr("the lower first"));
    EXPECT_THAT(error_in("fog", "region = [[0, 0], [1, 1]]"), HasSubstr("3 to 64 points"));
    EXPECT_THAT(error_in("bloom", "levels = 2.5"), HasSubstr("a whole number"));
    EXPECT_THAT(error_in("fog", "density = = 1"), testing::StartsWith("test.toml:4: "));
}

TEST(LookText, TheTopLevelIsCheckedToo) {
    const auto error = [](std::string_view text) {
        return error_of([&] { parse_look(text, "a.toml", built_in_effects()); });
    };
    EXPECT_EQ(error(""), "a.toml:1: a look must start with 'format = 1'");
    EXPECT_THAT(error("format = 2"), HasSubstr("update gloam"));
    EXPECT_THAT(error("format = 1\n[[effects]]\ntype = 'fog'"),
                HasSubstr("a.toml:2: a look has no key 'effects'; did you mean 'effect'?"));
    EXPECT_THAT(error("format = 1\n[effect]\ntype = 'fog'"), HasSubstr("double brackets"));
    EXPECT_THAT(error("format = 1\neffect = [{type = 'fog', name = 'a'}, {type = 'fog', name = 'a'}]"),
                HasSubstr("already has the name"));
}

TEST(LookText, OnlyTheLimitIsAnErrorNotTheSlider) {
    EXPECT_EQ(effect("color_correction", "exposure = 12").effects[0].number("exposure"), 12);
}

TEST(LookText, OneNumberStandsForThreeChannels) {
    EXPECT_EQ(effect("color_correction", "saturation = 2").effects[0].channels("saturation"), glm::vec3(2));
}

TEST(LookText, AFileSavedOnWindowsReadsTheSame) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "my tex");
    folder.write("my tex/é.png", "");
    const Look look = parse_look(
        "\xEF\xBB\xBF"
        "format = 1\r\n[[effect]]\r\ntype = 'blend'\r\ntexture = 'my tex\\é.png'\r\n",
        folder / "a.toml", built_in_effects());
    EXPECT_EQ(look.resolve(look.effects[0].text("texture")), folder / "my tex/é.png");
}

TEST(LookText, WritingAndReadingKeepsEverything) {
    const std::string text =
        "format = 1\ndescription = \"a \\\"b\\\"\\u000a\"\ndepth = \"optional\"\n\n[[effect]]\ntype = "
        "\"color_correction\"\n"
        "exposure = 0.1\ncontrast = 1.2\nsaturation = [1, 0.5, 2]\nenabled = false\ndepth_range = [1, inf]\n"
        "region = [[0, 0], [1, 0], [0, 1]]\n";
    EXPECT_EQ(to_toml(parse_look(text, "a.toml", built_in_effects())), text);
}

TEST(LookText, SettingsFindEffectsByNameTypeOrNumber) {
    Look look =
        look_of("effect = [{type = 'blend', name = 'a.b'}, {type = 'blend'}, {type = 'fog'}, {type = 'blend'}]");
    for (const char* setting : {"a.b.mode=add", "blend#2.mode=screen", "fog.color=1,0.5,0", "fog.enabled=false"})
        apply_setting(look, setting);
    EXPECT_EQ(look.effects[0].text("mode"), "add");
    EXPECT_EQ(look.effects[1].text("mode"), "screen");
    EXPECT_EQ(look.effects[2].channels("color"), glm::vec3(1, 0.5, 0));
    EXPECT_FALSE(look.effects[2].flag("enabled"));
    EXPECT_THAT(error_of([&] { apply_setting(look, "blend.mode=add"); }), HasSubstr("from blend#1 to blend#3"));
    EXPECT_THAT(error_of([&] { apply_setting(look, "fgo.start=1"); }), HasSubstr("did you mean 'fog'?"));
    EXPECT_EQ(error_of([&] { apply_setting(look, "fog.start=far"); }),
              "--set fog.start=far: 'start' takes a number, not \"far\"");
    EXPECT_THAT(error_of([&] { apply_setting(look, "fog"); }), HasSubstr("expected effect.key=value"));
}

}  // namespace
}  // namespace gloam::test
