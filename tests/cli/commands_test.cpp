#include "base/file.hpp"
#include "effects/catalog.hpp"
#include "support/device_test.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

class Program : public testing::Test {
protected:
    Program() {
        folder.write("empty.toml", "format = 1");
        folder.write("fog.toml", "format = 1\neffect = [{type = 'fog', falloff = 'linear', density = 0.1, color = 1}]");
        write_picture(folder / "in.png", input);
    }

    Outcome gloam(const std::string& arguments) { return shell(folder.path(), "gloam " + arguments); }

    /// The picture that `apply` writes, which must succeed.
    Picture applied(const std::string& arguments, const std::string& name = "out.png") {
        const Outcome outcome = gloam("apply --validate -o " + name + ' ' + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return read_picture(folder / name);
    }

    void expect_failure(const std::string& arguments, int status, const std::string& message) {
        const Outcome outcome = gloam(arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.errors, HasSubstr(message));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    }

    void write_depth(const std::string& name, float value, Extent size = {16, 8}) {
        const Image depth = depth_of(size, [=](int, int) { return value; });
        write_picture(folder / name, {Image(size, PixelFormat::Rgba32f), Encoding::scene_linear()}, &depth);
    }

    ScratchFolder folder;
    Picture input{
        painted({16, 8}, PixelFormat::Rgba16, [](int x, int y) { return glm::vec3(x / 17.0f, y / 9.0f, 0.3f); })};
};

TEST_F(Program, AnEmptyLookKeepsPixelsAndBitDepth) {
    EXPECT_TRUE(applied("in.png --look empty.toml").pixels == input.pixels);
    EXPECT_TRUE(applied("in.png --look empty.toml --no-fuse", "out.tif").pixels == input.pixels);
    EXPECT_NEAR(applied("in.png --look empty.toml", "out.exr").pixels.at(0, 0).b, 0.073239, 1e-5);
}

TEST_F(Program, DepthComesFromALayerOrAFileInAnyEncoding) {
    write_depth("five.exr", 5);
    EXPECT_NEAR(applied("five.exr --look fog.toml", "out.exr").pixels.at(3, 3).g, 0.5, 1e-4);
    write_depth("raw.exr", 0.9f);
    EXPECT_NEAR(applied("five.exr --look fog.toml --depth raw.exr --depth-encoding raw --near 1 --far 9", "out.exr")
                    .pixels.at(3, 3)
                    .g,
                0.5, 1e-4);
    expect_failure("apply in.png -o x.png --look fog.toml --depth raw.exr", 1, "say what it is with --depth-encoding");
    write_depth("square.exr", 5, {8, 8});
    expect_failure("apply in.png -o x.png --look fog.toml --depth square.exr", 1, "not the shape");
}

TEST_F(Program, TheCamerasPosePlacesAWorldRegion) {
    folder.write("floor.toml",
                 "format = 1\neffect = [{type = 'tint', color = 0, region_space = 'world', "
                 "region = [[0, 0, 0], [99, 0, 0], [99, 0, -99], [0, 0, -99]]}]");
    const auto black_corners = [&](const std::string& pose) {
        const Image image = applied("--look floor.toml " + pose + " in.png").pixels;
        return std::vector{image.at(1, 1).b == 0, image.at(14, 1).b == 0, image.at(1, 6).b == 0,
                           image.at(14, 6).b == 0};
    };
    EXPECT_THAT(black_corners("--camera-position 0,1,0"), testing::ElementsAre(false, false, false, true));
    EXPECT_THAT(black_corners("--camera-position 0,5,0 --camera-target 0,0,0"),
                testing::ElementsAre(false, true, false, false));
    EXPECT_THAT(black_corners("--camera-position -1,1,0 --camera-target 7,1,0"),
                testing::ElementsAre(false, false, true, false));
    expect_failure("apply in.png -o x.png --look floor.toml --camera-target 0,0,0", 1, "must differ");
    expect_failure("apply in.png -o x.png --look floor.toml --camera-position 1,2", 2, "--camera-position");
}

TEST_F(Program, ReadsBlendersLayers) {
    SKIP_WITHOUT_SHARED_DATA();
    const Outcome outcome =
        gloam("apply '" + shared_data("data/frames/blender_multilayer.exr").string() + "' --look photo -o out.jpg");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.errors, "");
}

TEST_F(Program, ComparesDumpsSetsAndMasks) {
    folder.write(
        "two.toml",
        "format = 1\neffect = [{type = 'gamma', name = '../up'}, {type = 'blend', mode = 'normal', color = 1}]");
    write_picture(folder / "mask.png",
                  {painted({16, 8}, PixelFormat::Rgba8, [](int x, int) { return glm::vec3(x < 4 ? 1 : 0); })});
    const Image both =
        applied("in.png --look two.toml --set blend.color=0,1,0 --ui-mask mask.png --compare --dump steps").pixels;
    ASSERT_EQ(both.size(), (Extent{32, 8}));
    EXPECT_EQ(both.at(9, 5), input.pixels.at(9, 5));
    EXPECT_EQ(both.at(16 + 9, 5), glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(both.at(16 + 2, 5), input.pixels.at(2, 5));
    EXPECT_EQ(share_beyond_one_code(read_picture(folder / "steps/01_.._up.png").pixels, input.pixels), 0);
    EXPECT_EQ(read_picture(folder / "steps/02_blend.png").pixels.at(9, 5), glm::vec4(0, 1, 0, 1));
}

TEST_F(Program, AShippedLookSaysWhatItLeftOut) {
    const Outcome outcome = gloam("apply in.png --look gameplay -o out.png");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.errors, "gloam: note: there is no depth, so ambient_occlusion is left out\n");
}

TEST_F(Program, FailsWithOneMessageAndHarmsNoFile) {
    folder.write("old.png", "old");
    expect_failure("apply in.png -o old.png --look gamplay", 1, "did you mean 'gameplay'?");
    expect_failure("apply im.png -o old.png --look photo", 1, "im.png: no such file; did you mean 'in.png'?");
    expect_failure("apply in.png -o old.png --look fog.toml", 1, "fog.toml:2: fog needs depth");
    expect_failure("apply in.png -o out.gif --look photo", 1, "out.gif");
    expect_failure("apply in.png -o ./in.png --look photo", 1, "--overwrite-input");
    expect_failure("apply in.png -o old.png --look photo --fov 200", 1, "--fov");
    expect_failure("apply in.png --look photo", 2, "--output is required");
    expect_failure("explain photo --size big", 2, "WIDTHxHEIGHT");
    EXPECT_EQ(read_file(folder / "old.png"), "old");
}

TEST_F(Program, WithoutADeviceSaysWhatToInstall) {
    for (const std::string command : {"doctor", "apply in.png --look empty.toml -o out.png"}) {
        const Outcome outcome = shell(folder.path(), "VK_ICD_FILENAMES=none VK_DRIVER_FILES=none gloam " + command);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("apt install libvulkan1 mesa-vulkan-drivers"));
    }
    EXPECT_THAT(gloam("doctor").output, HasSubstr("a test picture came out right"));
}

TEST_F(Program, AnImportedLookGivesThePresetsPixels) {
    folder.write(
        "p.ini",
        "Techniques=AcerolaFXStart,AFX_Blend,AFX_Tonemapping,AcerolaFXEnd\n[AcerolaFX_Tonemapping.fx]\n_Tonemapper=4");
    ASSERT_EQ(gloam("import p.ini -o p.toml").status, 0);
    EXPECT_TRUE(applied("in.png --look p.toml").pixels == applied("in.png --look p.ini").pixels);
}

TEST_F(Program, ListsAndReports) {
    EXPECT_THAT(gloam("effects").output, HasSubstr("\ntonemap "));
    EXPECT_THAT(gloam("effects fog").output, HasSubstr("density = 0.01"));
    EXPECT_THAT(gloam("effects fog --json").output, HasSubstr("\"default\": 0.01,"));
    EXPECT_THAT(gloam("looks").output, HasSubstr("gameplay "));
    EXPECT_EQ(gloam("looks photo").output, read_file("looks/photo.toml"));
    EXPECT_THAT(gloam("explain fog.toml --json").output, HasSubstr("\"memory_bytes\": 0,\n  \"passes\": [\n"));
    EXPECT_THAT(gloam("bench --look empty.toml --input in.png --size 64x32 --seconds 0 --json --validate").output,
                HasSubstr("\"median_ms\": "));
}

TEST_F(Program, ALowerQualityGivesASmallerJpeg) {
    EXPECT_EQ(gloam("apply in.png --look empty.toml -o high.jpg && gloam apply in.png --look empty.toml -o low.jpg "
                    "--quality 20 && test $(wc -c < low.jpg) -lt $(wc -c < high.jpg)")
                  .status,
              0);
    EXPECT_EQ(gloam("apply in.png --look empty.toml -o low.jpg --quality 101").status, 2);
}

TEST_F(Program, TheReferencePageIsCurrent) {
    EXPECT_TRUE(gloam("effects --markdown").output == read_file("docs/effects.md")) << "run make docs";
    EXPECT_TRUE(read_file("docs/levels.md").ends_with(gloam("levels --markdown").output)) << "run make docs";
    for (const auto& type : built_in_effects().types) {
        const std::filesystem::path picture = "docs/pictures/effects/" + type->name + ".jpg";
        ASSERT_TRUE(std::filesystem::exists(picture)) << picture << ": run make docs";
        EXPECT_LT(std::filesystem::file_size(picture), 25'000) << picture;
    }
}

}  // namespace
}  // namespace gloam::test
