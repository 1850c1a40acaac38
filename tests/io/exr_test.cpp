#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfTiledRgbaFile.h>

#include <cmath>
#include <map>

#include "io/pictures.hpp"

namespace gloam::test {
namespace {

/// A part whose float channels each hold one value.
struct Part {
    std::map<std::string, float> channels;
    Imf::Header header{2, 2};
};

class Exr : public ImageFiles {
protected:
    const std::filesystem::path path = folder / "made.exr";

    const std::filesystem::path& exr(const std::vector<Part>& parts) const {
        std::vector<Imf::Header> headers;
        for (const Part& part : parts) {
            Imf::Header& header = headers.emplace_back(part.header);
            header.setName(std::to_string(headers.size()));
            header.setType(Imf::SCANLINEIMAGE);
            for (const auto& channel : part.channels) header.channels().insert(channel.first, Imf::Channel(Imf::FLOAT));
        }
        Imf::MultiPartOutputFile out(path.c_str(), headers.data(), static_cast<int>(headers.size()));
        for (int i = 0; i < out.parts(); ++i) {
            const Imath::Box2i& window = headers[i].dataWindow();
            std::map<std::string, std::vector<float>> planes;
            Imf::FrameBuffer slices;
            for (const auto& [name, value] : parts[i].channels) {
                planes[name].assign((window.size().x + 1) * (window.size().y + 1), value);
                slices.insert(name, Imf::Slice::Make(Imf::FLOAT, planes[name].data(), window));
            }
            Imf::OutputPart part(out, i);
            part.setFrameBuffer(slices);
            part.writePixels(window.size().y + 1);
        }
        return path;
    }

    glm::vec4 color_of(const std::vector<Part>& parts) const { return read_picture(exr(parts)).pixels.at(0, 0); }
};

TEST_F(Exr, DepthTravelsWithColour) {
    const Picture picture = noise({20, 20}, PixelFormat::Rgba16f);
    const Image depth = noise({20, 20}, PixelFormat::R32f).pixels;
    write_picture(path, picture, &depth);
    EXPECT_TRUE(read_picture(path).pixels == picture.pixels);
    EXPECT_TRUE(read_depth_layer(path) == depth);
    EXPECT_THAT(error_of([&] { write_picture(path, noise({1, 1}, PixelFormat::Rgba16f), &depth); }), HasSubstr("1x1"));
}

TEST_F(Exr, LayersAreChosenByName) {
    const Part layers{{{"V.AO.R", 9},
                       {"V.Combined.R", 1},
                       {"V.Combined.G", 2},
                       {"V.Combined.B", 3},
                       {"V.Depth.Z", 4},
                       {"V.Bent.Z", 9}}};
    EXPECT_TRUE(near(color_of({layers}), {1, 2, 3, 1}));
    EXPECT_EQ(read_depth_layer(path)->at(0, 0).r, 4);
    EXPECT_TRUE(near(color_of({Part{{{"Y", 5}, {"A", 0.5f}}}}), {5, 5, 5, 0.5f}));
}

TEST_F(Exr, DepthIsForTheSameEyeAsColour) {
    std::vector<Part> parts{Part{{{"Z", 1}}}, Part{{{"R", 7}}}, Part{{{"Z", 2}}}};
    for (int i = 0; i < 3; ++i) parts[i].header.setView(i == 0 ? "left" : "right");
    EXPECT_TRUE(near(color_of(parts), {7, 0, 0, 1}));
    EXPECT_EQ(read_depth(path).at(0, 0).r, 2);
}

TEST_F(Exr, DataMayBeInAnyChannel) {
    exr({Part{{{"R", 1}, {"G", 2}, {"B", 3}, {"N.Z", 4}}}});
    EXPECT_FALSE(read_depth_layer(path));
    EXPECT_EQ(read_depth(path).at(0, 0).r, 1);
    exr({Part{{{"matte", 0.2f}}}});
    EXPECT_TRUE(near(read_mask(path).at(0, 0), codes(51, 0, 0)));
    EXPECT_THAT(error_of([&] { read_picture(path); }), HasSubstr("among its channels: matte"));
}

TEST_F(Exr, TheResultIsTheDisplayWindow) {
    const Imf::Header header(Imath::Box2i({-2, -2}, {1, 0}), Imath::Box2i({0, -5}, {4, -1}));
    const Image color = read_picture(exr({{{{"R", 1}, {"Z", 2}}, header}})).pixels;
    const Image depth = read_depth(path);
    ASSERT_EQ(color.size(), (Extent{4, 3}));
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 4; ++x) {
            const bool inside = x >= 2 && y < 2;
            EXPECT_TRUE(near(color.at(x, y), {inside, 0, 0, 1}));
            EXPECT_EQ(depth.at(x, y).r, inside ? 2 : INFINITY);
        }
    }
}

TEST_F(Exr, ChromaticitiesBecomeRec709) {
    // ACES2065-1's red, through the Bradford transform.
    Part part{{{"R", 1}, {"G", 0}, {"B", 0}}};
    Imf::addChromaticities(part.header, {{0.7347f, 0.2653f}, {0, 1}, {0.0001f, -0.077f}, {0.32168f, 0.33767f}});
    EXPECT_TRUE(near(color_of({part}), {2.5217f, -0.2765f, -0.0154f, 1}, 1e-3f));
    part.channels["G"] = INFINITY;
    EXPECT_EQ(color_of({part}), glm::vec4(1, INFINITY, 0, 1));

    Part d65_as_xyz{{{"R", 0.9505f}, {"G", 1}, {"B", 1.0891f}}};
    Imf::addChromaticities(d65_as_xyz.header, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.0f, 1 / 3.0f}});
    EXPECT_TRUE(near(color_of({d65_as_xyz}), glm::vec4(1), 1e-3f));
}

TEST_F(Exr, ReadsTilesAndLuminanceWithChroma) {
    const std::vector row(20, Imf::Rgba(0.5f, 0.25f, 2));
    {
        Imf::TiledRgbaOutputFile out(path.c_str(), 20, 10, 16, 16, Imf::ONE_LEVEL);
        out.setFrameBuffer(row.data(), 1, 0);
        out.writeTiles(0, 1, 0, 0);
    }
    EXPECT_TRUE(near(read_picture(path).pixels.at(19, 9), {0.5f, 0.25f, 2, 1}));
    {
        const Imath::Box2i window({0, 2}, {19, 11});
        Imf::RgbaOutputFile out(path.c_str(), window, window, Imf::WRITE_YC);
        out.setFrameBuffer(row.data(), 1, 0);
        out.writePixels(10);
    }
    EXPECT_TRUE(near(read_picture(path).pixels.at(19, 9), {0.5f, 0.25f, 2, 1}, 0.03f));
}

TEST_F(Exr, RejectsOversize) {
    const Imf::Header header(Imath::Box2i({0, 0}, {99999, 99999}), Imath::Box2i({0, 0}, {1, 1}));
    EXPECT_THAT(error_of([&] { color_of({{{{"R", 1}}, header}}); }), HasSubstr("the size is 100000x100000"));
}

}  // namespace
}  // namespace gloam::test
