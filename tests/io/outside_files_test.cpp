// Files that other programs wrote. The numbers come from their sources' notes, exrheader and ImageMagick.
#include <algorithm>
#include <cmath>

#include "io/pictures.hpp"

namespace gloam::test {
namespace {

class OutsideFiles : public ImageFiles {
protected:
    void SetUp() override { SKIP_WITHOUT_SHARED_DATA(); }

    static Image pixels(const std::string& name) { return read_picture(shared_data("data/" + name)).pixels; }
};

float peak(const Image& image) {
    float largest = 0;
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) {
            const glm::vec4 pixel = image.at(x, y);
            largest = std::max({largest, pixel.r, pixel.g, pixel.b});
        }
    }
    return largest;
}

TEST_F(OutsideFiles, AllAreReadWholeAndRefusedWhenCutShort) {
    for (const char* group : {"data/images", "data/hdri"}) {
        for (const auto& entry : std::filesystem::directory_iterator(shared_data(group))) {
            EXPECT_EQ(error_of([&] { read_picture(entry); }), "no error");
            const std::string whole = read_file(entry);
            EXPECT_THAT(error_reading(whole.substr(0, whole.size() / 4)), HasSubstr("truncated")) << entry;
        }
    }
}

TEST_F(OutsideFiles, BlenderLayersGiveColourAndDepth) {
    EXPECT_NEAR(peak(pixels("frames/blender_multilayer.exr")), 457, 1);
    EXPECT_EQ(peak(*read_depth_layer(shared_data("data/frames/blender_multilayer.exr"))), 1e10f);
    EXPECT_EQ(peak(read_depth(shared_data("data/frames/day_island.depth.exr"))), 1000);
}

TEST_F(OutsideFiles, PanoramasKeepTheirSuns) {
    EXPECT_EQ(peak(pixels("hdri/rooitou_park_1k.hdr")), 69120);
    EXPECT_EQ(peak(pixels("hdri/venice_sunset_1k.hdr")), 6496);
    EXPECT_NEAR(peak(pixels("hdri/blender_night.exr")), 7168, 1);
}

TEST_F(OutsideFiles, WindowsAndOrientationSetTheSize) {
    EXPECT_EQ(pixels("images/Landscape_6.jpg").size(), (Extent{1800, 1200}));
    const Image padded = pixels("images/t07.exr");
    EXPECT_EQ(padded.size(), (Extent{481, 371}));
    EXPECT_EQ(padded.at(40, 40), pixels("images/t01.exr").at(0, 0));
    EXPECT_EQ(peak(pixels("images/t09.exr")), 0);
    EXPECT_TRUE(std::isinf(read_depth(shared_data("data/images/multipart.0006.exr")).at(0, 0).r));
}

TEST_F(OutsideFiles, AFramesPngIsSmallerThanUnfilteredZlib) {
    const Picture frame = read_picture(shared_data("data/frames/indoor_starship.png"));
    const std::string png = written("a.png", frame);
    EXPECT_LT(png.size(), 2'414'259);  // zlib's level 6
    EXPECT_TRUE(read(png).pixels == frame.pixels);
}

}  // namespace
}  // namespace gloam::test
