#include <cstdio>  // jpeglib.h needs it first

#include <jpeglib.h>

#include "io/pictures.hpp"

namespace gloam::test {
namespace {

constexpr float one_code = 1.01f / 255;

class Jpeg : public ImageFiles {
protected:
    Picture read_one_pixel(J_COLOR_SPACE space, std::string samples) const {
        const auto path = folder / "made.jpg";
        FILE* out = std::fopen(path.c_str(), "wb");
        jpeg_error_mgr errors{};
        jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
        jpeg_create_compress(&jpeg);
        jpeg_stdio_dest(&jpeg, out);
        jpeg.image_width = jpeg.image_height = 1;
        jpeg.input_components = static_cast<int>(samples.size());
        jpeg.in_color_space = space;
        jpeg_set_defaults(&jpeg);
        jpeg_set_quality(&jpeg, 100, TRUE);
        jpeg_start_compress(&jpeg, TRUE);
        auto* row = reinterpret_cast<JSAMPROW>(samples.data());
        jpeg_write_scanlines(&jpeg, &row, 1);
        jpeg_finish_compress(&jpeg);
        jpeg_destroy_compress(&jpeg);
        std::fclose(out);
        return read_picture(path);
    }

    std::string gray_with_marker(int marker, const std::string& data) const {
        const int length = static_cast<int>(data.size()) + 2;
        return written("a.jpg", plain({16, 8}, PixelFormat::Rgba8, codes(128, 128, 128)))
            .insert(2, bytes({0xff, marker, length >> 8, length}) + data);
    }
};

TEST_F(Jpeg, ColourIsNotSubsampled) {
    Picture picture = plain({16, 16}, PixelFormat::Rgba8, codes(200, 30, 30));
    picture.has_alpha = true;
    for (int y = 0; y < 16; ++y) picture.pixels.set(5, y, codes(30, 30, 200, 0));
    const Picture back = read(written("a.jpg", picture));
    EXPECT_FALSE(back.has_alpha);
    EXPECT_TRUE(near(back.pixels.at(5, 5), codes(30, 30, 200), 5 * one_code));
}

TEST_F(Jpeg, LargeFilesAreWhole) {
    EXPECT_EQ(read(written("a.jpg", noise({400, 300}, PixelFormat::Rgba8))).pixels.size(), (Extent{400, 300}));
}

TEST_F(Jpeg, GrayAndCmykBecomeRgb) {
    EXPECT_TRUE(near(read_one_pixel(JCS_GRAYSCALE, bytes({90})).pixels.at(0, 0), codes(90, 90, 90)));
    EXPECT_TRUE(near(read_one_pixel(JCS_CMYK, bytes({255, 0, 51, 100})).pixels.at(0, 0), codes(100, 0, 20)));
}

TEST_F(Jpeg, ExifOrientationIsApplied) {
    EXPECT_EQ(read(gray_with_marker(0xe1, "Exif" + bytes({0, 0}) + exif_with(6))).pixels.size(), (Extent{8, 16}));
}

TEST_F(Jpeg, AProfileIsConverted) {
    const Picture picture = read(gray_with_marker(0xe2, "ICC_PROFILE" + bytes({0, 1, 1}) + linear_profile()));
    EXPECT_TRUE(near(picture.pixels.at(0, 0), codes(188, 188, 188)));
}

TEST_F(Jpeg, RejectsAShortScanAndOversize) {
    std::string whole = written("a.jpg", noise({64, 64}, PixelFormat::Rgba8));
    EXPECT_THAT(error_reading(whole.substr(0, whole.size() / 2) + "\xff\xd9"), HasSubstr("damaged"));
    whole.replace(whole.find("\xff\xc0") + 5, 2, bytes({0x50, 0}));
    EXPECT_THAT(error_reading(whole), HasSubstr("the size is 64x20480"));
}

}  // namespace
}  // namespace gloam::test
