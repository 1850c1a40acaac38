#include "io/pictures.hpp"

#include <lcms2.h>

#include <array>
#include <random>

namespace gloam::test {
namespace {

std::string saved(cmsHPROFILE profile) {
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, nullptr, &size);
    std::string result(size, '\0');
    cmsSaveProfileToMem(profile, result.data(), &size);
    cmsCloseProfile(profile);
    return result;
}

Picture blank(Extent size, PixelFormat format) {
    return {Image(size, format), traits(format).is_float ? Encoding::scene_linear() : Encoding::sdr()};
}

}  // namespace

Picture noise(Extent size, PixelFormat format) {
    Picture picture = blank(size, format);
    picture.has_alpha = true;
    std::mt19937 random(1);
    for (std::byte& byte : picture.pixels.bytes()) byte = static_cast<std::byte>(random());
    return picture;
}

Picture plain(Extent size, PixelFormat format, glm::vec4 color) {
    Picture picture = blank(size, format);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) picture.pixels.set(x, y, color);
    }
    return picture;
}

std::string linear_profile(bool gray) {
    const cmsCIExyY d65{0.3127, 0.3290, 1};
    const cmsCIExyYTRIPLE rec709{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
    const std::unique_ptr<cmsToneCurve, void (*)(cmsToneCurve*)> line(cmsBuildGamma(nullptr, 1), cmsFreeToneCurve);
    const std::array curves{line.get(), line.get(), line.get()};
    return saved(gray ? cmsCreateGrayProfile(cmsD50_xyY(), line.get())
                      : cmsCreateRGBProfile(&d65, &rec709, curves.data()));
}

std::string srgb_profile() {
    return saved(cmsCreate_sRGBProfile());
}

std::string exif_with(int orientation) {
    return bytes({'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0, 0, 0, 0, 0});
}

}  // namespace gloam::test
