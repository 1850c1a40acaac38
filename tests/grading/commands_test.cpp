// Grading from the command line.

#include "support/device_test.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Grading : public testing::Test {
protected:
    Grading() {
        write_picture(folder / "hdr.exr", sample_frame({96, 54}, true).picture);
        write_picture(folder / "sdr.png", sample_frame({96, 54}, false).picture);
    }

    void look(const std::string& name, const std::string& effects) const {
        folder.write(name + ".toml", "format = 1\neffect = [" + effects + "]\n");
    }

    Outcome run(const std::string& command, int status = 0) const {
        Outcome outcome = shell(folder.path(), command);
        EXPECT_EQ(outcome.status, status) << command << '\n' << outcome.errors;
        return outcome;
    }

    double share_differing(const std::string& a, const std::string& b) const {
        return share_beyond_one_code(converted(read_picture(folder / a).pixels, PixelFormat::Rgba8),
                                     converted(read_picture(folder / b).pixels, PixelFormat::Rgba8));
    }

    ScratchFolder folder;
    const std::string grade =
        "{type = 'color_correction', temperature = 0.3, contrast = 1.15, saturation = 1.2}, {type = 'tonemap'}, {type "
        "= 'gamma', gamma = 1.2}, {type = 'color_adjust', hue_shift = 10}";
};

TEST_F(Grading, AnExportedGradeGivesTheSamePicture) {
    look("grade", grade);
    for (const auto& [input, space] : {std::pair<std::string, std::string>("sdr.png", "srgb"), {"hdr.exr", "log"}}) {
        look("baked", "{type = 'lut', file = 'grade.cube', space = '" + space + "', output_space = 'srgb'}");
        EXPECT_EQ(run("gloam lut export grade.toml -o grade.cube --output-space srgb --space " + space).errors, "");
        run("gloam apply " + input + " --look grade.toml -o a.png");
        run("gloam apply " + input + " --look baked.toml -o b.png");
        EXPECT_LT(share_differing("a.png", "b.png"), 0.01) << space;
    }
}

TEST_F(Grading, ExportNamesWhatALutCannotHold) {
    look("mixed",
         "{type = 'bloom'}, {type = 'gamma'}, {type = 'vignette', name = 'corners'}, {type = 'fog'}, {type = 'blend'}, "
         "{type = 'tint', region = [[0, 0], [1, 0], [1, 1]]}, {type = 'blur', enabled = false}");
    EXPECT_THAT(
        run("gloam lut export mixed.toml -o a.cube --size 3").errors,
        AllOf(HasSubstr("bloom, which needs other pixels"), HasSubstr("corners, which needs each pixel's position"),
              HasSubstr("fog, which needs depth"), HasSubstr("tint, which needs a region"), Not(HasSubstr("gamma")),
              Not(HasSubstr("blend")), Not(HasSubstr("blur"))));
    run("gloam lut convert a.cube -o a.png --size 9 --hald");
    EXPECT_EQ(read_picture(folder / "a.png").pixels.size(), (Extent{27, 27}));
    EXPECT_THAT(run("gloam lut convert a.cube -o ./a.cube", 1).errors, HasSubstr("would replace"));
    look("own", "{type = 'lut', file = 'a.cube'}");
    EXPECT_THAT(run("gloam lut export own.toml -o a.cube", 1).errors, HasSubstr("would replace"));
}

TEST_F(Grading, AnUngradedStillIsWhatTheLutTakes) {
    folder.write("grade.cube", "LUT_1D_SIZE 3\n0 0 0\n.4 .45 .35\n.5 .5 .5\n");
    const std::string lut = "{type = 'lut', file = 'grade.cube', space = 'hlg'}";
    look("game", "{type = 'exposure', stops = 1}, " + lut);
    look("suite", lut);
    run("gloam apply hdr.exr --look game.toml --ungraded hlg -o still.tif && gloam apply still.tif --look suite.toml "
        "-o a.png");
    run("gloam apply hdr.exr --look game.toml -o b.png");
    EXPECT_EQ(read_picture(folder / "still.tif").encoding, Encoding::hlg_grading());
    EXPECT_EQ(share_differing("a.png", "b.png"), 0);
}

TEST_F(Grading, InspectGivesValuesLuminanceAndEv) {
    write_picture(folder / "card.exr",
                  light_frame({9, 9}, [](int x, int) { return glm::vec3(x == 2 ? 5.729578f : 0); }).picture);
    EXPECT_THAT(run("gloam inspect card.exr --at 2,5").output,
                AllOf(HasSubstr("5729.58 cd/m², EV100 15.29"), HasSubstr("5730*")));
    EXPECT_THAT(run("gloam inspect card.exr --at 2,5 --json").output,
                AllOf(HasSubstr("\"rgb\": [\n    5.729578,"), HasSubstr("\"luminance\": 5729.57")));
    look("camera", "{type = 'exposure', ev100 = 15}, {type = 'auto_exposure'}");
    EXPECT_THAT(run("gloam inspect card.exr --at 2,5 --look camera.toml --after exposure").output,
                HasSubstr("linear 0.219727"));
    EXPECT_THAT(run("gloam inspect card.exr --at 2,5 --look camera.toml").output,
                HasSubstr("auto_exposure is at EV100 15.29"));
    EXPECT_THAT(run("gloam inspect card.exr --at 2,5 --input-encoding scrgb").output, HasSubstr("458.366 cd/m²"));
    EXPECT_THAT(run("gloam inspect card.exr --at 9,0", 1).errors, HasSubstr("from 0,0 to 8,8"));
    EXPECT_THAT(run("gloam inspect card.exr --at 1,1 --look camera.toml --after exposur", 1).errors,
                HasSubstr("did you mean"));
    run("gloam inspect card.exr --at 1", 2);
}

TEST_F(Grading, ScopesShowThePictureOrItsLook) {
    look("dark", "{type = 'exposure', stops = -2}");
    run("gloam scopes sdr.png -o a.png && gloam scopes sdr.png --look dark.toml -o b.png && gloam scopes sdr.png "
        "--look dark.toml --after input -o c.png");
    EXPECT_GT(share_differing("a.png", "b.png"), 0.05);
    EXPECT_EQ(share_differing("a.png", "c.png"), 0);
    EXPECT_THAT(run("gloam scopes sdr.png -o sdr.png", 1).errors, HasSubstr("would replace"));
}

TEST_F(Grading, HdrOutputTakesPaperWhiteAndPeak) {
    look("map", "{type = 'exposure', stops = 30}, {type = 'tonemap', curve = 'clamp'}");
    run("gloam apply hdr.exr --look map.toml --encoding pq --paper-white 100 --peak 600 -o a.png");
    EXPECT_THAT(run("gloam inspect a.png --at 40,5").output, testing::ContainsRegex("(599\\.9|600\\.0)[0-9]* cd"));
    EXPECT_THAT(run("gloam apply hdr.exr --look map.toml --peak 600 -o a.png", 1).errors, HasSubstr("need --encoding"));
    EXPECT_THAT(run("gloam apply hdr.exr --look map.toml --encoding pq --peak 100 -o a.png", 1).errors,
                HasSubstr("above the peak"));
}

}  // namespace
}  // namespace gloam::test
