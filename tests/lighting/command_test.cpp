#include "base/file.hpp"
#include "io/image_file.hpp"
#include "lighting/assemble.hpp"
#include "lighting/preset_folder.hpp"
#include "lighting/sheet.hpp"
#include "support/device_test.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

class LightingCommand : public testing::Test {
protected:
    LightingCommand() {
        write_sky("sky.hdr", 1);
        write_sky("dim sky.exr", 0.01f);
    }

    /// With a sun 45 degrees above +Z.
    void write_sky(const std::string& name, float level) {
        const auto paint = [&](int x, int y) { return glm::vec3(level * (x / 2 == 48 && y / 2 == 8 ? 4096 : 1)); };
        write_picture(folder / name, {painted({128, 64}, PixelFormat::Rgba32f, paint), Encoding::scene_linear()});
    }

    Outcome lighting(const std::string& arguments) {
        return shell(folder.path(), "unset XDG_DATA_HOME; gloam lighting " + arguments);
    }

    std::vector<Recipe> sheet_of(std::string_view text) { return read_sheet(folder.write("sheet.csv", text), notes); }

    ScratchFolder folder;
    std::vector<std::string> notes;
};

TEST_F(LightingCommand, MakesAFolderThatHoldsEverything) {
    folder.write("warm.cube", "LUT_1D_SIZE 2\n0 0 0\n1 0.9 0.8\n");
    const Outcome outcome = lighting("make sky.hdr -o out --lux 50000 --lut warm.cube");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(read_file(folder / "out/lighting.toml"),
                testing::AllOf(HasSubstr("format = 1"), HasSubstr("[sun]\ndirection = ["), HasSubstr("two_bands")));
    EXPECT_EQ(read_picture(folder / "out/thumbnail.png").pixels.size(), (Extent{256, 128}));

    const auto preset = load_lighting(folder / "out");
    EXPECT_THAT(preset->sun.value().direction, is_near({-0.036f, 0.672f, 0.74f}, 0.005f));
    EXPECT_NEAR(illuminance(*preset, {0, 1, 0}).g, 50'000, 100);
    EXPECT_EQ(preset->background.levels.at(0).size(), (Extent{256, 6 * 256}));
    EXPECT_EQ(preset->specular.levels.size(), 6u);
    EXPECT_EQ(preset->lut, folder / "out/warm.cube");
}

TEST_F(LightingCommand, APresetInTheLibraryIsListedAndItsOneIsAThousandNits) {
    ASSERT_EQ(lighting("make sky.hdr --name yard --size 16").status, 0);
    EXPECT_THAT(lighting("list").output, testing::ContainsRegex("^noon .*\nfurnace .*\nyard +EV"));
    EXPECT_NEAR(Cube(read_preset(folder / ".local/share/gloam/lighting/yard").background, 0).at({1, 0, 0}).g, 1000, 5);
}

TEST_F(LightingCommand, BadInputGetsOneMessageAndWritesNothing) {
    write_picture(folder / "photo.png", {Image({64, 32}, PixelFormat::Rgba8), Encoding::sdr()});
    write_picture(folder / "square.exr", {Image({32, 32}, PixelFormat::Rgba32f), Encoding::scene_linear()});
    folder.write("cut.hdr", read_file(folder / "sky.hdr").substr(0, 200));
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"photo.png -o out", 1, "photo.png: integers cannot hold"},
        {"square.exr -o out", 1, "twice as wide"},
        {"cut.hdr -o out", 1, "cut.hdr"},
        {"sky.hdr -o out --lut sky.hdr", 1, "sky.hdr"},
        {"sky.hdr -o out --at 0,0,0", 1, "only a level"},
        {"sky.hdr -o out --size 100", 2, "power of two"},
        {"sky.hdr --name noon", 1, "one of gloam's own"},
        {"sky.hdr --name ../out", 1, "cannot be a preset's name"}};
    for (const auto& [arguments, status, message] : cases) {
        const Outcome outcome = lighting("make " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.errors, HasSubstr(message));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_FALSE(std::filesystem::exists(folder / "out"));
    }
}

TEST_F(LightingCommand, ASheetRedoesOnlyWhatChanged) {
    const auto build = [&](const std::string& rows) {
        folder.write("sheet.csv", "name,source,lux,size\n" + rows);
        return lighting("build sheet.csv -o library");
    };
    EXPECT_THAT(build("a,sky.hdr,100,16\nb,dim sky.exr,,16\n").output, HasSubstr("2 made, 0 up to date"));
    EXPECT_THAT(build("b,dim sky.exr,,16\na,sky.hdr,100.0,16\n").output, HasSubstr("0 made, 2 up to date"));
    EXPECT_THAT(build("a,sky.hdr,200,16\nb,dim sky.exr,,16\n").output, testing::StartsWith("library/a: "));
    write_sky("dim sky.exr", 0.02f);
    EXPECT_THAT(build("a,sky.hdr,200,16\nb,dim sky.exr,,16\n").output, testing::StartsWith("library/b: "));

    std::filesystem::remove(folder / "library/a/specular.dds");
    const Outcome partly = build("c,gone.hdr,,16\na,sky.hdr,200,16\n");
    EXPECT_EQ(partly.status, 1);
    EXPECT_THAT(partly.errors, HasSubstr("sheet.csv:2: "));
    EXPECT_THAT(partly.output, HasSubstr("1 made"));
}

TEST_F(LightingCommand, ASheetIsReadAsSpreadsheetsSaveIt) {
    for (const char* text :
         {"source,lux,sun_direction\nsky.hdr,1500.5,\"0,1.5,2\"\n",
          "\ufeffSource;Lux;Sun direction\r\nsky.hdr;1.500,5;0 1,5 2\r\n;;\r\n",
          "My skies\n\nPanorama\tLUX\tsun-direction\tNotes\n .\\sky.hdr \t1,500.5\t[0, 1.5, 2]\tnice"}) {
        const std::vector<Recipe> recipes = sheet_of(text);
        ASSERT_EQ(recipes.size(), 1u) << text;
        EXPECT_TRUE(std::filesystem::equivalent(recipes[0].text("source"), folder / "sky.hdr"));
        EXPECT_EQ(recipes[0].number("lux"), 1500.5f);
        EXPECT_EQ(recipes[0].channels("sun_direction"), glm::vec3(0, 1.5f, 2));
    }
    EXPECT_THAT(notes, testing::IsEmpty());
    sheet_of("source,luxx\nsky.hdr,5");
    EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("'lux'")));
}

TEST_F(LightingCommand, WhatASheetLeavesInDoubtIsRefused) {
    const std::map<std::string, std::string> cases{{"source;lux\nsky.hdr;1.500", ":2: 'lux' is 1.500, which could be"},
                                                   {"source,at\nlevel.toml,0,1,0", "put quotes around"},
                                                   {"source\nsky.hdr\nold/sky.exr", "'sky' is also the name at"},
                                                   {"source\n\"sky.hdr", "quotation mark"},
                                                   {"source\nb\xe9ton.hdr", "UTF-8"},
                                                   {"name,lux\na,1", "'source' column"}};
    for (const auto& [text, message] : cases) EXPECT_THAT(error_of([&] { sheet_of(text); }), HasSubstr(message));
}

}  // namespace
}  // namespace gloam::test
