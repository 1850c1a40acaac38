#include <array>

#include "io/pictures.hpp"

namespace gloam::test {
namespace {

using enum PixelFormat;
using testing::StartsWith;

struct Kind {
    const char* name;
    PixelFormat format;
};

constexpr std::array lossless_kinds{Kind{"a.png", Rgba8},   Kind{"a.PNG", Rgba16},  Kind{"a.tif", Rgba8},
                                    Kind{"a.TIFF", Rgba16}, Kind{"a.tif", Rgba16f}, Kind{"a.tif", Rgba32f},
                                    Kind{"a.exr", Rgba16f}, Kind{"a.Exr", Rgba32f}};
constexpr std::array one_of_each_type{Kind{"a.png", Rgba8}, Kind{"a.jpg", Rgba8}, Kind{"a.tif", Rgba16},
                                      Kind{"a.hdr", Rgba32f}, Kind{"a.exr", Rgba16f}};

TEST_F(ImageFiles, LosslessTypesKeepEveryBit) {
    for (const auto& [name, format] : lossless_kinds) {
        for (const Extent size : {Extent{1, 1}, Extent{37, 70}}) {
            const Picture picture = noise(size, format);
            const Picture back = read(written(name, picture));
            EXPECT_TRUE(back.pixels == picture.pixels) << name << " " << traits(format).name;
            EXPECT_EQ(back.encoding, picture.encoding);
            EXPECT_TRUE(back.has_alpha);
        }
    }
}

TEST_F(ImageFiles, AlphaIsLeftOutUnlessThePictureHasIt) {
    for (const auto& [name, format] : lossless_kinds) {
        const Picture back = read(written(name, plain({5, 3}, format, {0.25f, 0.5f, 0.75f, 0.5f})));
        EXPECT_FALSE(back.has_alpha);
        EXPECT_TRUE(back.pixels == plain({5, 3}, format, {0.25f, 0.5f, 0.75f, 1}).pixels) << name;
    }
}

TEST(Storage, KeepsAsMuchAsTheTypeCan) {
    const auto expect = [](const char* name, std::array<PixelFormat, 4> formats) {
        constexpr std::array sources{Rgba8, Rgba16, Rgba16f, Rgba32f};
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const Storage storage = storage_for(name, sources[i]);
            EXPECT_EQ(storage.format, formats[i]) << name << i;
            EXPECT_EQ(storage.encoding, traits(formats[i]).is_float ? Encoding::scene_linear() : Encoding::sdr());
        }
    };
    expect("a.png", {Rgba8, Rgba16, Rgba8, Rgba8});
    expect("a.JPEG", {Rgba8, Rgba8, Rgba8, Rgba8});
    expect("a.tiff", {Rgba8, Rgba16, Rgba16f, Rgba32f});
    expect("a.hdr", {Rgba32f, Rgba32f, Rgba32f, Rgba32f});
    expect("a.exr", {Rgba16f, Rgba32f, Rgba16f, Rgba32f});
    EXPECT_THAT(error_of([] { storage_for("a.webp", Rgba8); }), StartsWith("a.webp: cannot write this type"));
}

TEST_F(ImageFiles, ARefusedWriteLeavesTheOldFile) {
    const auto path = folder.write("a.tif", "old");
    Picture hdr = noise({2, 2}, Rgba16);
    hdr.encoding = Encoding::scrgb();
    EXPECT_THAT(error_of([&] { write_picture(path, hdr); }), HasSubstr("cannot be stored as scrgb"));
    EXPECT_THAT(error_of([&] { write_picture(path, noise({2, 2}, R32f)); }), HasSubstr("cannot hold r32f"));
    EXPECT_EQ(read_file(path), "old");
}

TEST_F(ImageFiles, ErrorsNameTheFileOnce) {
    const std::string path = file("").string();
    EXPECT_EQ(error_reading(""), path + ": the file is empty");
    EXPECT_EQ(error_reading("hello"), path + ": not a PNG, JPEG, TIFF, Radiance HDR or OpenEXR image");
    EXPECT_THAT(error_of([&] { read_picture(path + "s"); }), StartsWith(path + "s: no such file"));
    EXPECT_THAT(error_of([&] { write_picture(path + "s/a.png", noise({1, 1}, Rgba8)); }),
                StartsWith(path + "s/a.png: cannot write"));
}

TEST_F(ImageFiles, TruncationAnywhereIsAQuietError) {
    testing::internal::CaptureStderr();
    for (const auto& [name, format] : one_of_each_type) {
        const std::string whole = written(name, noise({9, 3}, format));
        const std::string prefix = file("").string() + ": ";
        for (std::size_t size = 0; size < whole.size(); ++size) {
            EXPECT_THAT(error_reading(whole.substr(0, size)), StartsWith(prefix)) << name << " cut to " << size;
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(ImageFiles, ADamagedByteThrowsNothingButError) {
    testing::internal::CaptureStderr();
    for (const auto& [name, format] : one_of_each_type) {
        const std::string whole = written(name, noise({9, 3}, format));
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string damaged = whole;
            damaged[at] = static_cast<char>(~damaged[at]);
            EXPECT_NO_THROW(error_reading(damaged)) << name << " at " << at;
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(ImageFiles, IntegerDepthIsNormalisedButNotDecoded) {
    const Image depth = read_depth(file(written("a.png", plain({2, 2}, Rgba16, {0.2f, 1, 1, 1}))));
    EXPECT_EQ(depth.format(), R32f);
    EXPECT_FLOAT_EQ(depth.at(1, 1).r, 13107.0f / 65535);
    EXPECT_FALSE(read_depth_layer(folder / "a.png"));
}

TEST_F(ImageFiles, AMaskIsAlphaOnlyIfThatVaries) {
    Picture picture = plain({2, 1}, Rgba8, codes(10, 20, 30, 200));
    picture.has_alpha = true;
    EXPECT_TRUE(read_mask(file(written("a.png", picture))) == plain({2, 1}, R8, codes(10, 0, 0)).pixels);
    picture.pixels.set(1, 0, codes(10, 20, 30, 40));
    const Image mask = read_mask(file(written("a.png", picture)));
    EXPECT_TRUE(near(mask.at(0, 0), codes(200, 0, 0)));
    EXPECT_TRUE(near(mask.at(1, 0), codes(40, 0, 0)));
}

}  // namespace
}  // namespace gloam::test
