#include "reshade/import.hpp"

#include "effects/catalog.hpp"
#include "look/look_text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

reshade::Import imported(const std::string& techniques, const std::string& rest = "") {
    return reshade::import_preset("Techniques=AcerolaFXStart," + techniques + ",AcerolaFXEnd\n" + rest, "p.ini",
                                  built_in_effects());
}

std::vector<std::string> types(const reshade::Import& import) {
    std::vector<std::string> names;
    names.reserve(import.look.effects.size());
    for (const Effect& effect : import.look.effects) names.push_back(effect.type().name);
    return names;
}

TEST(Import, OrderComesFromTheSortingListAndATechniqueRunsOnce) {
    EXPECT_THAT(types(imported("AFX_Fog,AFX_Bloom,AFX_Fog@AcerolaFX_Fog.fx")), ElementsAre("fog", "bloom"));
    EXPECT_THAT(
        types(imported("AFX_Fog,AFX_Bloom", "TechniqueSorting=AcerolaFXStart,AFX_Bloom,Stale,AFX_Fog,AcerolaFXEnd")),
        ElementsAre("bloom", "fog"));
}

TEST(Import, CopiesExistOnlyUpToTheirCountAndTheFirstDefinitionWins) {
    const std::string keys = "[AcerolaFX_ColorCorrection.fx]\n_Exposure2=4\n";
    const auto import = imported("AFX_ColorCorrection2,AFX_ColorCorrection3",
                                 "PreprocessorDefinitions=AFX_CORRECT_COUNT,AFX_CORRECT_COUNT=5\n" + keys);
    ASSERT_EQ(import.look.effects.size(), 1);
    EXPECT_EQ(import.look.effects[0].number("exposure"), 2);
    EXPECT_THAT(import.notes, testing::IsEmpty());
    const auto by_section = imported("AFX_ColorCorrection3", "PreprocessorDefinitions=AFX_CORRECT_COUNT=0\n" + keys +
                                                                 "PreprocessorDefinitions=AFX_CORRECT_COUNT=2");
    EXPECT_EQ(by_section.look.effects.size(), 1);
}

TEST(Import, ValuesFollowReShadesRules) {
    const auto import =
        imported("AFX_Fog",
                 "; a comment\r\n/ another\r\n[AcerolaFX_Fog.fx]\r\n_Offset=7\r\n_Offset=9\r\n_FogColor=0.5\r\n"
                 "_FogMode=0.9e+01\r\n_Stale=1\r\n");
    const Effect& fog = import.look.effects[0];
    EXPECT_EQ(fog.number("start"), 7);
    EXPECT_EQ(fog.channels("color"), glm::vec3(0.5f, 0, 0));
    EXPECT_EQ(fog.text("falloff"), "exponential");
    EXPECT_EQ(fog.number("density"), 0);
    EXPECT_EQ(error_of([] { imported("AFX_Fog", "[AcerolaFX_Fog.fx]\n_Offset=far"); }),
              "p.ini: [AcerolaFX_Fog.fx] _Offset holds 'far', which is not a number");
}

TEST(Import, QuotesLetterCaseAndDecimalCommasChangeNothing) {
    const auto look = [](std::string_view text) {
        return to_toml(reshade::import_preset(text, "p.ini", built_in_effects()).look);
    };
    const std::string techniques = "AcerolaFXStart,AFX_Fog@AcerolaFX_Fog.fx,AcerolaFXEnd";
    const std::string start = "Techniques=" + techniques + "\n[AcerolaFX_Fog.fx]\n";
    const std::string clean = look(start + "_Offset=7.5\n_FogColor=0.5,1,0.25");
    EXPECT_THAT(clean, testing::AllOf(HasSubstr("start = 7.5\n"), HasSubstr("color = [0.5, 1, 0.25]")));
    EXPECT_EQ(
        look("Techniques=\"" + techniques + "\"\n[AcerolaFX_Fog.fx]\n_Offset='7.5'\n_FogColor=\"0.5\",\"1\",\"0.25\""),
        clean);
    EXPECT_EQ(look("TECHNIQUES=AcerolaFXStart,AFX_Fog@acerolafx_fog.FX,AcerolaFXEnd\n[acerolafx_fog.fx]\n_offset=7.5 ; "
                   "m\n_FOGCOLOR=0.5,1,0.25"),
              clean);
    EXPECT_EQ(look(start + "_Offset=7,,500000\n_FogColor=0,500000,1,000000,0,250000"), clean);
    EXPECT_THAT(error_of([&] { look(start + "_Offset=7,5"); }),
                HasSubstr("'7,5', but takes 1 number; write decimals with a point"));
    EXPECT_THAT(error_of([&] { look(start + "_FogColor=0.5;1;0.25"); }),
                HasSubstr("'0.5;1;0.25', which is not a number"));
}

TEST(Import, WritesOnlyWhatDiffersFromTheDefaultsAndClampsOnlyWhereNeeded) {
    EXPECT_THAT(
        to_toml(imported("AFX_Tonemapping,AFX_Gamma", "[AcerolaFX_Gamma.fx]\n_Gamma=2").look),
        testing::EndsWith(
            "[[effect]]\ntype = \"tonemap\"\ncurve = \"clamp\"\n\n[[effect]]\ntype = \"gamma\"\ngamma = 0.5\n"));
    EXPECT_THAT(types(imported("AFX_Bloom,AFX_Gamma")), ElementsAre("bloom", "clamp", "gamma"));
}

TEST(Import, NamesWhatItLeavesOutAndFailsIfThatIsEverything) {
    EXPECT_THAT(imported("MXAO@qUINT_mxao.fx,AFX_Fog,AFX_SetupSSAO").notes,
                ElementsAre("p.ini: left out, since gloam has no translation: MXAO"));
    EXPECT_EQ(error_of([] { imported("MXAO@qUINT_mxao.fx"); }),
              "p.ini: nothing is left to import: gloam has no translation for MXAO");
    const auto error = [](std::string_view text) {
        return error_of([&] { reshade::import_preset(text, "p.ini", built_in_effects()); });
    };
    EXPECT_THAT(error("Techniques=AFX_Fog"), HasSubstr("only between AcerolaFXStart and AcerolaFXEnd"));
    EXPECT_THAT(error("effects = cas:smaa\ncasSharpness = 0.4"), HasSubstr("does not read vkBasalt settings"));
    EXPECT_THAT(error("[GENERAL]\na=1"), HasSubstr("not a ReShade preset"));
}

}  // namespace
}  // namespace gloam::test
