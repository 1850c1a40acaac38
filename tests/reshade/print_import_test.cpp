#include "base/file.hpp"
#include "effects/catalog.hpp"
#include "look/look_text.hpp"
#include "reshade/import.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;
using testing::Not;

Look imported_look(const std::string& techniques, const std::string& rest) {
    return reshade::import_preset("Techniques=AcerolaFXStart," + techniques + ",AcerolaFXEnd\n" + rest, "p.ini",
                                  built_in_effects())
        .look;
}

TEST(PrintImport, EveryTechniqueGivesALookThatReadsBack) {
    const std::string text = to_toml(
        imported_look("AFX_Dither,AFX_PaletteSwap,AFX_Downscaler,AFX_CRT,AFX_Halftone,AFX_EdgeDetect,AFX_ASCII,"
                      "AFX_ColorSpaceAdjust,AFX_ColorBlindness,AFX_ChromaKey,AFX_Frame,AFX_Composition,AFX_Alpha",
                      "[AcerolaFX_Alpha.fx]\n_Alpha=0.25\n[AcerolaFX_Framing.fx]\n_FrameDepthCutoff=4\n"));
    EXPECT_EQ(to_toml(parse_look(text, "p.toml", built_in_effects())), text);
    EXPECT_THAT(text, HasSubstr("\nopacity = 0.75\n"));
    EXPECT_THAT(text, HasSubstr("depth_range = [5, inf]"));
}

TEST(PrintImport, AlphaFadesNothingIfTheChainsEndIgnoresIt) {
    EXPECT_FALSE(imported_look("AFX_Alpha", "[AcerolaFX_Alpha.fx]\n_Alpha=0.5\n[AcerolaFX_End.fx]\n_MaskUI=0").opacity);
}

TEST(PrintImport, ACopyOfTheFrameHasItsOwnKeys) {
    const Look look = imported_look("AFX_Frame2",
                                    "PreprocessorDefinitions=AFX_FRAME_COUNT=1\n[AcerolaFX_Framing.fx]\n"
                                    "_FrameRadius=1,1\n_Frame2Radius=30,20");
    EXPECT_EQ(look.effects.at(0).pair("size"), glm::vec2(60, 40));
}

/// Published presets, whose only AcerolaFX techniques are the hidden ones that prepare others.
TEST(MixedPresets, FailAndNameWhatIsLeftOutUntilAnEffectOfTheChainIsOn) {
    SKIP_WITHOUT_SHARED_DATA();
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(shared_data("data/presets/acerolafx_mixed"))) {
        std::string text = read_file(file.path());
        const auto import = [&] { return reshade::import_preset(text, "p.ini", built_in_effects()); };
        const auto names_the_others =
            testing::AllOf(HasSubstr("qMXAO"), HasSubstr("Lightroom"), Not(HasSubstr("AFX_")));
        EXPECT_THAT(error_of(import), testing::AllOf(HasSubstr("nothing is left to import"), names_the_others));

        text.insert(
            0,
            "Techniques=AcerolaFXStart,AFX_CRT,AcerolaFXEnd\nTechniqueSorting=AcerolaFXStart,AFX_CRT,AcerolaFXEnd\n");
        EXPECT_EQ(import().look.effects.back().type().name, "crt");
        EXPECT_THAT(import().notes, testing::ElementsAre(names_the_others));
        ++count;
    }
    EXPECT_EQ(count, 5);
}

TEST(MixedPresets, AVkBasaltFileIsNotTakenForOne) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::string text = read_file(shared_data("data/presets/vkbasalt/neocron.vkBasalt.conf"));
    EXPECT_THAT(error_of([&] { reshade::import_preset(text, "p.conf", built_in_effects()); }),
                HasSubstr("does not read vkBasalt settings"));
}

}  // namespace
}  // namespace gloam::test
