// Files as Windows and other programs leave them.

#include "io/image_file.hpp"
#include "look/look.hpp"
#include "scene/level.hpp"
#include "support/device_test.hpp"
#include "support/gltf_text.hpp"
#include "support/shell_test.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;
using testing::HasSubstr;

using OrdinaryFiles = ShellTest;

TEST_F(OrdinaryFiles, NamesAreFoundAsWindowsFindsThem) {
    fs::create_directory(folder / "My LUTs");
    const fs::path lut = folder.write("My LUTs/new café.Cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    EXPECT_EQ(resolve_in(folder.path(), R"(my luts\NEW café.cube)"), lut);
    EXPECT_EQ(resolve_in(folder.path(), "my luts/other.cube"), folder / "my luts/other.cube");
    write_look("escaped", R"({type = "lut", file = "my luts\new café.cube"})");
    output_of("gloam explain escaped.toml");

    const fs::path twin = folder.write("My LUTs/new café.cube", "");
    EXPECT_EQ(resolve_in(folder.path(), "My LUTs/new café.cube"), twin);
    EXPECT_THAT(error_of([&] { resolve_in(folder.path(), "My LUTs/NEW café.cube"); }),
                HasSubstr("could be new café.Cube or new café.cube"));
}

TEST_F(OrdinaryFiles, SoAreAModelAndItsSideFiles) {
    write_card(folder, "{'name':'paint'}");
    fs::rename(folder / "card.bin", folder / "CARD.BIN");
    folder.write("Card.Materials.toml",
                 "\xef\xbb\xbf"
                 "format = 1\r\n[[material]]\r\nname = 'paint'\r\nroughness = 0.125\r\n");
    const Scene scene =
        SceneLoader().load(read_level(folder.write("a.toml", "format = 1\n[[model]]\nfile = '.\\Card.GLTF'")));
    EXPECT_EQ(scene.placements.at(0).materials.at(0).roughness, 0.125f);
}

TEST_F(OrdinaryFiles, WhatTomlForbidsIsRefusedWithTheCure) {
    const auto complaint = [&](std::string_view text) {
        folder.write("a.toml", text);
        return errors_of("gloam explain a.toml");
    };
    using namespace std::string_view_literals;
    EXPECT_THAT(complaint("\xff\xfe"
                          "f\0o\0"sv),
                HasSubstr("if it is UTF-16, save it as UTF-8"));
    EXPECT_THAT(complaint("format = 1\ndescription = \"Caf\xe9\"\n"), HasSubstr("save the file as UTF-8"));
    EXPECT_THAT(complaint("format = 1\nopacity = 0,5\n"), testing::ContainsRegex("a.toml:2: .*decimals with a point"));
    EXPECT_THAT(complaint(R"(file = "luts\grade.cube")"), HasSubstr("write a path with /"));
    EXPECT_THAT(complaint(R"(file = "C:\Users\grade.cube")"), HasSubstr("write a path with /"));
}

TEST_F(OrdinaryFiles, AlphaIsStraightInIntegersAndPremultipliedInFloats) {
    // A fifth of the pixel is covered by a light of 0.5, which is code 188 of sRGB. A light of 0.1 is code 89.
    Picture covered{Image({16, 16}, PixelFormat::Rgba32f), Encoding::scene_linear(), true};
    for (int i = 0; i < 256; ++i) covered.pixels.set(i % 16, i / 16, {0.1f, 0.1f, 0.1f, 0.2f});
    write_picture(folder / "in.1.exr", covered);
    write_look("none", "");
    output_of(R"(convert() { gloam apply --look none.toml "$1" -o "${@:2}"; }
        convert in.1.exr straight.png; convert straight.png back.exr; convert in.1.exr same.exr
        convert in.1.exr on_black.jpg; convert in.1.exr mask.png --ui-mask alpha
        convert in.%d.exr clip.mkv --ffmpeg-args '-c:v png'; convert clip.mkv clip.%d.png; convert clip.mkv clip.%d.exr)");
    const auto first = [&](const char* name) { return read_picture(folder / name).pixels.at(0, 0); };
    for (const char* name : {"straight.png", "clip.1.png"})
        EXPECT_EQ(round(255.0f * first(name)), glm::vec4(188, 188, 188, 51)) << name;
    for (const char* name : {"back.exr", "clip.1.exr"})
        EXPECT_THAT(first(name), is_near(glm::vec3(0.1f), 1e-3f)) << name;
    EXPECT_EQ(first("same.exr"), covered.pixels.at(0, 0));
    for (const char* name : {"on_black.jpg", "mask.png"}) EXPECT_NEAR(255 * first(name).r, 89, 1) << name;
    EXPECT_NEAR(255 * LocalServices("").load_image(folder / "in.1.exr").at(0, 0).r, 188, 1);
}

}  // namespace
}  // namespace gloam::test
