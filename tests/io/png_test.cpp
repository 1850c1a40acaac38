#include <libdeflate.h>
#include <spng.h>

#include <array>

#include "io/codecs/raw.hpp"
#include "io/pictures.hpp"

namespace gloam::test {
namespace {

using Png = ImageFiles;
using codecs::owned;

std::string word(std::uint32_t n) {
    return {static_cast<char>(n >> 24), static_cast<char>(n >> 16), static_cast<char>(n >> 8), static_cast<char>(n)};
}

std::string chunk(const std::string& type, const std::string& data) {
    return word(data.size()) + type + data + word(libdeflate_crc32(0, (type + data).data(), 4 + data.size()));
}

std::string deflated(const std::string& data) {
    std::string out(data.size() + 1000, '\0');
    const auto deflater = owned(libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    out.resize(libdeflate_zlib_compress(deflater.get(), data.data(), data.size(), out.data(), out.size()));
    return out;
}

std::string png(Extent size, int bits, int color_type, const std::string& rows, const std::string& chunks = "",
                bool interlaced = false) {
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR", word(size.width) + word(size.height) + bytes({bits, color_type, 0, 0, interlaced})) + chunks +
           chunk("IDAT", deflated(rows)) + chunk("IEND", "");
}

std::string one_pixel(const std::string& chunks) {
    return png({1, 1}, 8, 6, bytes({0, 128, 0, 255, 77}), chunks);
}

std::string profile_chunk(const std::string& profile) {
    return chunk("iCCP", bytes({'p', 0, 0}) + deflated(profile));
}

TEST_F(Png, EveryFilterAgreesWithLibspng) {
    for (const int channels : {3, 4}) {
        const Picture random = noise({64, 40}, PixelFormat::Rgba8);
        std::string rows;
        for (int y = 0; y < 40; ++y) {
            rows += static_cast<char>((y + channels) % 5);
            rows.append(reinterpret_cast<const char*>(random.pixels.row(y).data()), 64 * channels);
        }
        const std::string file = png({64, 40}, 8, channels == 3 ? 2 : 6, rows);
        Image expected({64, 40}, PixelFormat::Rgba8);
        const auto reference = owned(spng_ctx_new(0), spng_ctx_free);
        spng_set_png_buffer(reference.get(), file.data(), file.size());
        ASSERT_EQ(
            spng_decode_image(reference.get(), expected.bytes().data(), expected.bytes().size(), SPNG_FMT_RGBA8, 0), 0);
        EXPECT_TRUE(read(file).pixels == expected);
    }
}

TEST_F(Png, PalettesAndColourKeysGiveAlpha) {
    const Picture indexed =
        read(png({2, 1}, 1, 3, bytes({0, 0x40}), chunk("PLTE", bytes({1, 2, 3, 4, 5, 6})) + chunk("tRNS", bytes({9}))));
    EXPECT_TRUE(indexed.has_alpha);
    EXPECT_TRUE(near(indexed.pixels.at(0, 0), codes(1, 2, 3, 9)));
    EXPECT_TRUE(near(indexed.pixels.at(1, 0), codes(4, 5, 6)));
    const Picture keyed = read(png({1, 1}, 8, 2, bytes({0, 1, 2, 3}), chunk("tRNS", bytes({0, 1, 0, 2, 0, 3}))));
    EXPECT_TRUE(near(keyed.pixels.at(0, 0), codes(1, 2, 3, 0)));
}

TEST_F(Png, DeepGrayIsBigEndian) {
    const float gray = 0x1234 / 65535.0f;
    EXPECT_TRUE(near(read(png({1, 1}, 16, 0, bytes({0, 0x12, 0x34}))).pixels.at(0, 0), {gray, gray, gray, 1}));
}

TEST_F(Png, InterlacedPassesAreMerged) {
    const Image image = read(png({2, 2}, 8, 0, bytes({0, 10, 0, 20, 0, 30, 40}), "", true)).pixels;
    EXPECT_TRUE(near(image.at(1, 0), codes(20, 20, 20)));
    EXPECT_TRUE(near(image.at(0, 1), codes(30, 30, 30)));
}

TEST_F(Png, EveryOrientationIsTurnedUpright) {
    constexpr std::array expected{"abc/def/",  "cba/fed/",  "fed/cba/",  "def/abc/",
                                  "ad/be/cf/", "da/eb/fc/", "fc/eb/da/", "cf/be/ad/"};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const Image image =
            read(png({3, 2}, 8, 0, std::string("\0abc\0def", 8), chunk("eXIf", exif_with(orientation)))).pixels;
        std::string seen;
        for (int y = 0; y < image.size().height; ++y, seen += '/') {
            for (int x = 0; x < image.size().width; ++x) seen += static_cast<char>(image.row(y)[4 * x]);
        }
        EXPECT_EQ(seen, expected[orientation - 1]);
    }
}

TEST_F(Png, ProfilesAreConvertedForColourOnly) {
    // Linear 128/255 is sRGB 188.
    const std::string linear = one_pixel(profile_chunk(linear_profile()));
    EXPECT_TRUE(near(read(linear).pixels.at(0, 0), codes(188, 0, 255, 77)));
    EXPECT_FLOAT_EQ(read_depth(file(linear)).at(0, 0).r, 128 / 255.0f);
    const std::string gray = png({1, 1}, 8, 4, bytes({0, 128, 77}), profile_chunk(linear_profile(true)));
    EXPECT_TRUE(near(read(gray).pixels.at(0, 0), codes(188, 188, 188, 77)));
    EXPECT_THAT(error_reading(one_pixel(profile_chunk("nonsense"))), HasSubstr("ICC profile is damaged"));
}

TEST_F(Png, AnSrgbProfileChangesNothing) {
    const Picture picture = noise({16, 16}, PixelFormat::Rgba16);
    constexpr int after_header = 33;
    EXPECT_TRUE(read(written("a.png", picture).insert(after_header, profile_chunk(srgb_profile()))).pixels ==
                picture.pixels);
}

TEST_F(Png, Hdr10IsKeptAndOtherCodePointsAreRefused) {
    const Picture hdr = read(one_pixel(chunk("cICP", bytes({9, 16, 0, 1}))));
    EXPECT_EQ(hdr.encoding, Encoding::hdr10());
    EXPECT_EQ(read(written("a.png", hdr)).encoding, Encoding::hdr10());
    EXPECT_THAT(error_reading(one_pixel(chunk("cICP", bytes({12, 13, 0, 1})))), HasSubstr("primaries 12"));
    EXPECT_THAT(error_reading(one_pixel(chunk("cICP", bytes({9, 16, 0, 0})))), HasSubstr("narrow-range"));
}

TEST_F(Png, RejectsMissingRowsUnknownFiltersAndOversize) {
    EXPECT_THAT(error_reading(png({1, 2}, 8, 2, bytes({0, 1, 2, 3}))), HasSubstr("damaged"));
    EXPECT_THAT(error_reading(png({1, 1}, 8, 2, bytes({5, 1, 2, 3}))), HasSubstr("damaged"));
    EXPECT_THAT(error_reading(png({100000, 100000}, 8, 2, "")), HasSubstr("the size is 100000x100000"));
}

TEST_F(Png, FlatPicturesAreSmall) {
    EXPECT_LT(written("a.png", plain({512, 512}, PixelFormat::Rgba8, codes(1, 2, 3))).size(), 3000);
}

}  // namespace
}  // namespace gloam::test
