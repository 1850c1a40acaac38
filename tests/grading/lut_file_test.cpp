#include "io/lut_file.hpp"

#include "base/file.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class LutFiles : public testing::Test {
protected:
    std::string error_in(std::string_view text, const std::string& name = "a.cube") const {
        const fs::path path = folder.write(name, text);
        return error_of([&] { read_lut(path); });
    }

    ScratchFolder folder;
    const Lut grade{.cube = mapped(identity_cube(4), [](glm::vec3 c) { return glm::vec3(c.g, c.b * c.r, 1 - c.r); })};
};

TEST_F(LutFiles, ACubeMayBeSavedInAnyUsualWay) {
    for (const std::string text :
         {"\xef\xbb\xbfLUT_1D_SIZE 2\r\n0 0 0\r\n0.5 1 2\r\n", "lut_1d_size 2\r0 0 0\r.5 1. 2",
          "# é\n\n\tLUT_1D_SIZE\t2 # two\nTITLE \"a # b\"\n-0 +0 1e-60\n# c\n5E-1  1.0 +2 \n\n"})
        EXPECT_THAT(read_lut(folder.write("é a.CUBE", text))(glm::vec3(1)), is_near({0.5f, 1, 2})) << text;
}

TEST_F(LutFiles, OpenColorIosFormatsMayEndTheirLinesInAnyWay) {
    for (const std::string name : {"a.3dl", "a.csp"}) {
        write_lut(folder / name, grade);
        for (const std::string end : {"\r", "\r\n", " \t\n"}) {
            std::string text;
            for (const char letter : read_file(folder / name)) text += letter == '\n' ? end : std::string(1, letter);
            EXPECT_EQ(read_lut(folder.write("other-" + name, text)).cube.entries, read_lut(folder / name).cube.entries);
        }
    }
    EXPECT_THAT(error_of([&] { write_lut(folder / "a.3dl", grade, {.size = 3}); }), HasSubstr("4 or more"));
}

TEST_F(LutFiles, ABrokenCubeIsRefusedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", ":1: there is no LUT_3D_SIZE"},
        {"#\n0 0 0\n", ":2: there is no LUT_3D_SIZE"},
        {"LUT_3D_SIZE 257\n", ":1: LUT_3D_SIZE is 257, but must be a whole number from 2 to 256"},
        {"LUT_1D_SIZE 1\n", ":1: LUT_1D_SIZE is 1,"},
        {"LUT_3D_SISE 2\n", "did you mean 'LUT_3D_SIZE'"},
        {"LUT_3D_SIZE 2\nLUT_3D_SIZE 2\n", ":2: LUT_3D_SIZE is there twice"},
        {"LUT_3D_SIZE 256\r\n0 0 0\r\n\r\n", ":2: the file ends after 1 of its 16777216 rows"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1\n", ":4: the size calls for 2 rows"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1\n", ":3: a row takes 3 numbers, not 2"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", ":3: 'nan' is not a finite number"},
        {"LUT_1D_SIZE 2\n0,5 0 0\n", ":2: '0,5' is not a number; use a point"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n", ":2: the top of the input range"},
        {"LUT_1D_SIZE 2\n0 0 0\nDOMAIN_MAX 2 2 2\n", ":3: DOMAIN_MAX must come before the rows"},
        {std::string("\xff\xfeL\0U\0", 6), "UTF-16"}};
    for (const auto& [text, message] : cases) EXPECT_THAT(error_in(text), HasSubstr(message));
}

TEST_F(LutFiles, OutsideBrokenFilesAreRefusedWithTheirLines) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const fs::path& file : fs::directory_iterator(shared_data("data/luts/invalid")))
        EXPECT_THAT(error_of([&] { read_lut(file); }), testing::ContainsRegex("\\.cube:[0-9]+: ")) << file;
}

TEST_F(LutFiles, OpenColorIoReachesNoOtherFileAndSeesASave) {
    folder.write("other.spimtx", "2 0 0 0\n0 2 0 0\n0 0 2 0\n");
    const std::string reference = "<?xml version='1.0'?>\n<ProcessList id='a' version='1.3'>\n<Reference path='" +
                                  (folder / "other.spimtx").string() +
                                  "' inBitDepth='32f' outBitDepth='32f'/></ProcessList>";
    for (const std::string name : {"a.ctf", "a.3dl"})
        EXPECT_THAT(error_in(reference, name), HasSubstr(name + ":3: a LUT cannot refer"));
    const fs::path described = folder.write(
        "b.clf",
        "<?xml version='1.0'?>\n<ProcessList id='a' compCLFversion='3'><Info><ReferenceSpace>a</ReferenceSpace></Info>"
        "<Matrix inBitDepth='32f' outBitDepth='32f'><Array dim='3 3'>0 1 0 1 0 0 0 0 1</Array></Matrix></ProcessList>");
    EXPECT_THAT(read_lut(described)({1, 0, 0}), is_near({0, 1, 0}));
    EXPECT_THAT(error_in("<!DOCTYPE a [<!ENTITY b 'c'>]>", "a.clf"), HasSubstr("entities"));
    EXPECT_THAT(error_in("nonsense", "a.spi3d"), testing::AllOf(HasSubstr("a.spi3d: "), Not(HasSubstr("gloam-lut"))));
    EXPECT_THAT(error_in("", "a.txt"), HasSubstr("must end in .cube, .png, .dds"));
    for (const float gain : {2.0f, 3.0f}) {
        const fs::path path = folder.write("$HOME.spimtx", std::to_string(gain) + " 0 0 0\n0 1 0 0\n0 0 1 0\n");
        EXPECT_NEAR(read_lut(path)(glm::vec3(0.25f)).r, gain / 4, 1e-6);
    }
}

TEST_F(LutFiles, PicturesHaveReshadesAndHaldsLayouts) {
    write_lut(folder / "strip.png", {.cube = identity_cube(4)});
    const Image strip = read_picture(folder / "strip.png").pixels;
    EXPECT_EQ(strip.size(), (Extent{16, 4}));
    EXPECT_THAT(glm::vec3(strip.at(9, 3)), is_near(glm::vec3(1, 3, 2) / 3.0f));
    write_lut(folder / "hald.png", {.cube = identity_cube(4)}, {.hald = true});
    const Image hald = read_picture(folder / "hald.png").pixels;
    EXPECT_EQ(hald.size(), (Extent{8, 8}));
    EXPECT_THAT(glm::vec3(hald.at(5, 5)), is_near(glm::vec3(1, 3, 2) / 3.0f));

    write_picture(folder / "photo.png", {Image({9, 9}, PixelFormat::Rgba8)});
    EXPECT_THAT(error_of([&] { read_lut(folder / "photo.png"); }), HasSubstr("9x9 is neither a strip"));
    EXPECT_THAT(error_of([&] { write_lut(folder / "a.png", grade, {33, true}); }), HasSubstr("must be a square"));
}

TEST_F(LutFiles, OutsidePicturesKeepBlackDarkWhiteBrightAndEachPrimary) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const auto& [name, size] : {std::pair("reshade_cyberpunk_strip.png", 32), {"hald12_crisp_warm.png", 144}}) {
        const Lut lut = read_lut(shared_data("data/luts") / name);
        EXPECT_EQ(lut.cube.size, size);
        EXPECT_THAT(lut(glm::vec3(0)), is_near(glm::vec3(0), 0.2f));
        for (int channel = 0; channel < 3; ++channel)
            EXPECT_THAT(lut(glm::mat3(1)[channel]), is_near(glm::mat3(1)[channel], 0.45f)) << name;
    }
}

TEST_F(LutFiles, ConversionKeepsTheGrade) {
    for (const std::string name : {"a.cube", "a.png", "a.dds"}) {
        for (const LutFileOptions& options : {LutFileOptions{}, {.size = 7}}) {
            EXPECT_THAT(write_lut(folder / name, grade, options), IsEmpty());
            const Lut back = read_lut(folder / name);
            EXPECT_EQ(back.cube.size, options.size > 0 ? 7 : 4);
            EXPECT_THAT(back({0.2f, 0.9f, 0.6f}), is_near(grade({0.2f, 0.9f, 0.6f}), 5e-4f)) << name;
        }
    }
    EXPECT_EQ(fs::file_size(folder / "a.dds"), 148 + 7 * 7 * 7 * 8);
}

TEST_F(LutFiles, ACubeIsWrittenInOnePureDialect) {
    const Lut wide{.cube = identity_cube(2, glm::vec3(0), {2, 4, 8})};
    write_lut(folder / "a.cube", wide);
    EXPECT_THAT(read_file(folder / "a.cube"),
                StartsWith("LUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 2 4 8\n0 0 0\n2 0 0\n"));
    EXPECT_THAT(write_lut(folder / "a.dds", wide), ElementsAre(HasSubstr("inputs from 0 to 1 only")));

    const Lut shaped{identity_curves(2, glm::vec3(0), {1, 2, 4}), wide.cube};
    write_lut(folder / "a.cube", shaped);
    const std::string text = read_file(folder / "a.cube");
    EXPECT_THAT(text.substr(0, 99), testing::AllOf(HasSubstr("LUT_1D_INPUT_RANGE 0 4\n"), Not(HasSubstr("DOMAIN"))));
    EXPECT_THAT(read_lut(folder / "a.cube")({3, 1, 3}), is_near({1, 1, 3}));
}

}  // namespace
}  // namespace gloam::test
