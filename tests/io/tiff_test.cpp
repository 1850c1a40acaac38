#include <tiffio.h>

#include <array>

#include "io/codecs/raw.hpp"
#include "io/pictures.hpp"

namespace gloam::test {
namespace {

struct Tags {
    Extent size{1, 1};
    int bits = 8;
    int samples = 1;
    int photometric = PHOTOMETRIC_MINISBLACK;
    std::vector<std::pair<std::uint32_t, int>> numbers;
    std::function<void(TIFF*)> others = [](TIFF*) {};
};

class Tiff : public ImageFiles {
protected:
    /// A big-endian file. `blocks` are its strips or tiles, as stored.
    std::string tiff(const Tags& tags, std::vector<std::string> blocks) const {
        const auto path = folder / "made.tif";
        auto handle = codecs::owned(TIFFOpen(path.c_str(), "wb"), TIFFClose);
        TIFF* out = handle.get();
        TIFFSetField(out, TIFFTAG_IMAGEWIDTH, tags.size.width);
        TIFFSetField(out, TIFFTAG_IMAGELENGTH, tags.size.height);
        TIFFSetField(out, TIFFTAG_BITSPERSAMPLE, tags.bits);
        TIFFSetField(out, TIFFTAG_SAMPLESPERPIXEL, tags.samples);
        TIFFSetField(out, TIFFTAG_PHOTOMETRIC, tags.photometric);
        for (const auto& [tag, value] : tags.numbers) TIFFSetField(out, tag, value);
        tags.others(out);
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            (TIFFIsTiled(out) ? TIFFWriteRawTile : TIFFWriteRawStrip)(out, i, blocks[i].data(), std::ssize(blocks[i]));
        }
        handle.reset();
        return read_file(path);
    }

    glm::vec4 first_pixel(const Tags& tags, std::vector<std::string> blocks) const {
        return read(tiff(tags, std::move(blocks))).pixels.at(0, 0);
    }
};

auto alpha_of_kind(std::uint16_t kind) {
    return [kind](TIFF* out) { TIFFSetField(out, TIFFTAG_EXTRASAMPLES, 1, &kind); };
}

TEST_F(Tiff, PlanesAreInterleaved) {
    const Tags tags{
        .samples = 3, .photometric = PHOTOMETRIC_RGB, .numbers{{TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE}}};
    EXPECT_TRUE(near(first_pixel(tags, {"\1", "\2", "\3"}), codes(1, 2, 3)));
}

TEST_F(Tiff, TilesAreCroppedToTheImage) {
    const Image image = read(tiff({.size{17, 3}, .numbers{{TIFFTAG_TILEWIDTH, 16}, {TIFFTAG_TILELENGTH, 16}}},
                                  {std::string(256, 10), std::string(256, 20)}))
                            .pixels;
    EXPECT_TRUE(near(image.at(15, 2), codes(10, 10, 10)));
    EXPECT_TRUE(near(image.at(16, 2), codes(20, 20, 20)));
}

TEST_F(Tiff, GrayOfEveryKindBecomesRgb) {
    const std::pair<std::uint32_t, int> floats{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP};
    EXPECT_TRUE(near(first_pixel({.bits = 1}, {"\x80"}), glm::vec4(1)));
    EXPECT_TRUE(near(first_pixel({.photometric = PHOTOMETRIC_MINISWHITE}, {"\5"}), codes(250, 250, 250)));
    EXPECT_TRUE(near(first_pixel({.bits = 16, .numbers{floats}}, {bytes({0x42, 0})}), {3, 3, 3, 1}));
    EXPECT_TRUE(near(first_pixel({.bits = 32, .numbers{floats}}, {bytes({0xc1, 0x20, 0, 0})}), {-10, -10, -10, 1}));
}

TEST_F(Tiff, PremultipliedIntegersAreDivided) {
    const std::string samples = bytes({20, 51});
    EXPECT_TRUE(near(first_pixel({.samples = 2, .others = alpha_of_kind(EXTRASAMPLE_UNASSALPHA)}, {samples}),
                     codes(20, 20, 20, 51)));
    EXPECT_TRUE(near(first_pixel({.samples = 2, .others = alpha_of_kind(EXTRASAMPLE_ASSOCALPHA)}, {samples}),
                     codes(100, 100, 100, 51)));
}

TEST_F(Tiff, PalettesAndSamplesAreTurnedUprightAlike) {
    std::array<std::uint16_t, 256> ramp{};
    for (int i = 0; i < 256; ++i) ramp[i] = i * 257;
    Tags tags{.size{2, 2}, .numbers{{TIFFTAG_ORIENTATION, ORIENTATION_RIGHTTOP}}};
    EXPECT_TRUE(near(first_pixel(tags, {"\1\2\3\4"}), codes(3, 3, 3)));
    tags.photometric = PHOTOMETRIC_PALETTE;
    tags.others = [&](TIFF* out) { TIFFSetField(out, TIFFTAG_COLORMAP, ramp.data(), ramp.data(), ramp.data()); };
    EXPECT_TRUE(near(first_pixel(tags, {"\1\2\3\4"}), codes(3, 3, 3)));
}

TEST_F(Tiff, FloatsWithAProfileBecomeLinear) {
    std::string profile;
    const Tags tags{.bits = 16,
                    .samples = 3,
                    .photometric = PHOTOMETRIC_RGB,
                    .numbers{{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}},
                    .others = [&](TIFF* out) {
                        TIFFSetField(out, TIFFTAG_ICCPROFILE, static_cast<int>(profile.size()), profile.data());
                    }};
    profile = linear_profile();
    EXPECT_TRUE(near(first_pixel(tags, {bytes({0x38, 0, 0x42, 0, 0, 0})}), {0.5f, 3, 0, 1}));
    profile = srgb_profile();
    EXPECT_TRUE(near(first_pixel(tags, {bytes({0x38, 0, 0x3c, 0, 0, 0})}), {0.214f, 1, 0, 1}, 1e-3f));
}

TEST_F(Tiff, InksSubtract) {
    EXPECT_TRUE(near(first_pixel({.samples = 4, .photometric = PHOTOMETRIC_SEPARATED}, {{'\xff', 0, 0x7f, 0x33}}),
                     glm::vec4(0, 204, 102, 255) / 255.0f, 1e-6f));
}

TEST_F(Tiff, WhatWouldBeMisreadIsRefusedByName) {
    EXPECT_THAT(error_reading(tiff({.samples = 5, .photometric = PHOTOMETRIC_SEPARATED}, {"abcde"})),
                HasSubstr("CMYK"));
    EXPECT_THAT(error_reading(tiff({.bits = 32}, {"abcd"})), HasSubstr("32-bit integer"));
    EXPECT_THAT(error_reading(tiff({.numbers{{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT}}}, {"a"})), HasSubstr("signed"));
    EXPECT_THAT(error_reading(tiff({.size{20000, 1}}, {"a"})), HasSubstr("the size is 20000x1"));
    EXPECT_THAT(error_reading(tiff({.size{100, 100}}, {"a"})), HasSubstr("truncated"));
}

}  // namespace
}  // namespace gloam::test
