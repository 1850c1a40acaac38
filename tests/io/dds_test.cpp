#include "io/dds.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "base/file.hpp"
#include "support/files.hpp"

namespace gloam::test {
namespace {

using testing::HasSubstr;

std::uint32_t word_at(const std::string& file, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, &file[offset], sizeof word);
    return word;
}

std::string with_word(std::string file, std::size_t offset, std::uint32_t word) {
    std::memcpy(&file[offset], &word, sizeof word);
    return file;
}

TEST(Dds, ACubeHoldsEveryLevelOfAFaceBeforeTheNextFace) {
    const ScratchFolder folder;
    std::vector<Image> levels{{{2, 12}, PixelFormat::Rgba16f}, {{1, 6}, PixelFormat::Rgba16f}};
    levels[1].set(0, 0, {1, 2, 0, 0});
    levels[0].set(0, 2, {0.5f, 0, 0, 0});
    write_dds_cube(folder / "a.dds", levels);

    // Offsets and values from Microsoft's DDS_HEADER and DDS_HEADER_DXT10.
    const std::string file = read_file(folder / "a.dds");
    ASSERT_EQ(file.size(), 148 + 6 * 5 * 8);
    EXPECT_EQ(file.substr(84, 4), "DX10");
    EXPECT_EQ(word_at(file, 28), 2);
    EXPECT_EQ(word_at(file, 112), 0xfe00);
    EXPECT_EQ(word_at(file, 128), 10);
    EXPECT_EQ(word_at(file, 148 + 4 * 8), 0x40003c00);
    EXPECT_EQ(word_at(file, 148 + 5 * 8), 0x3800);
    EXPECT_TRUE(read_dds_cube(folder / "a.dds") == levels);

    const auto error = [&](const std::string& text) {
        return error_of([&] { read_dds_cube(folder.write("b.dds", text)); });
    };
    EXPECT_THAT(error(file.substr(0, file.size() - 1)), HasSubstr("b.dds: the DDS file is truncated"));
    EXPECT_THAT(error(file.substr(0, 100)), HasSubstr("truncated"));
    EXPECT_THAT(error(with_word(file, 28, 3)), HasSubstr("3 levels do not fit"));
    EXPECT_THAT(error(with_word(file, 128, 95)), HasSubstr("save it uncompressed"));
    EXPECT_THAT(error(with_word(with_word(file, 12, 1 << 30), 16, 1 << 30)), HasSubstr("from 1 to 2048"));
    EXPECT_THAT(error_of([&] { read_dds_volume(folder / "a.dds"); }), HasSubstr("not a volume"));
}

TEST(Dds, AVolumeComesBackAndMayHaveOtherFormats) {
    const ScratchFolder folder;
    const Volume volume{{1, 1, 2}, {{0.25f, -1, 3, 1}, {0, 0.5f, 1, 1}}};
    write_dds_volume(folder / "a.dds", volume);
    EXPECT_TRUE(read_dds_volume(folder / "a.dds").texels == volume.texels);
    EXPECT_TRUE(read_dds_volume(folder / "a.dds").size == volume.size);

    const std::string file = read_file(folder / "a.dds");
    const auto first = [&](std::uint32_t format, std::uint32_t texel) {
        return read_dds_volume(folder.write("b.dds", with_word(with_word(file, 128, format), 148, texel))).texels[0];
    };
    EXPECT_TRUE(first(87, 0xffff0000) == glm::vec4(1, 0, 0, 1));
    EXPECT_TRUE(first(67, 16u << 27 | 128 << 9 | 256) == glm::vec4(1, 0.5f, 0, 1));
}

}  // namespace
}  // namespace gloam::test
