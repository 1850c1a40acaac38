#pragma once

#include <gmock/gmock.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <initializer_list>
#include <string>

#include "base/file.hpp"
#include "io/image_file.hpp"
#include "support/files.hpp"

namespace gloam::test {

using testing::HasSubstr;

/// A test that has files of its own.
class ImageFiles : public testing::Test {
protected:
    ScratchFolder folder;

    std::filesystem::path file(std::string_view bytes) const { return folder.write("image", bytes); }
    Picture read(std::string_view bytes) const { return read_picture(file(bytes)); }
    std::string error_reading(std::string_view bytes) const {
        return error_of([&] { read(bytes); });
    }
    std::string written(std::string_view name, const Picture& picture) const {
        write_picture(folder / name, picture);
        return read_file(folder / name);
    }
};

inline std::string bytes(std::initializer_list<int> values) {
    return {values.begin(), values.end()};
}

/// A pixel from its 8-bit codes.
inline glm::vec4 codes(int r, int g, int b, int a = 255) {
    return glm::vec4(r, g, b, a) / 255.0f;
}

inline testing::AssertionResult near(glm::vec4 actual, glm::vec4 expected, float tolerance = 1e-6f) {
    if (all(lessThanEqual(abs(actual - expected), glm::vec4(tolerance)))) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << actual.r << ", " << actual.g << ", " << actual.b << ", "
                                       << actual.a;
}

/// Every possible sample is as likely as any other, NaN included.
Picture noise(Extent size, PixelFormat format);

/// An opaque picture of one colour.
Picture plain(Extent size, PixelFormat format, glm::vec4 color);

/// An ICC profile with sRGB's primaries, or of grey, whose numbers are linear.
std::string linear_profile(bool gray = false);
std::string srgb_profile();

/// An Exif block that states only an orientation.
std::string exif_with(int orientation);

}  // namespace gloam::test
