#include "io/codecs/icc.hpp"

#include <lcms2.h>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "io/codecs/color_tags.hpp"
#include "io/codecs/raw.hpp"

namespace gloam::codecs {
namespace {

auto open_profile(std::string_view bytes) {
    cmsHPROFILE profile = cmsOpenProfileFromMem(bytes.data(), bytes.size());
    if (!profile) fail("the embedded ICC profile is damaged");
    return owned(profile, cmsCloseProfile);
}

auto rec709_profile(bool linear) {
    auto profile = owned(cmsCreate_sRGBProfile(), cmsCloseProfile);
    if (linear) {
        const auto line = owned(cmsBuildGamma(nullptr, 1), cmsFreeToneCurve);
        for (const auto tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
            cmsWriteTag(profile.get(), tag, line.get());
        }
    }
    return profile;
}

/// Converts in place. `model` is how Little CMS is to take a pixel's four samples.
void convert(Image& pixels, cmsHPROFILE from, cmsUInt32Number model) {
    const FormatTraits format = traits(pixels.format());
    const cmsUInt32Number sample = FLOAT_SH(format.is_float) | BYTES_SH(format.sample_bytes);
    const cmsUInt32Number rgba = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1);
    // The tables that Little CMS optimises into are too coarse for more than 8 bits.
    const cmsUInt32Number flags = (format.sample_bytes > 1 ? cmsFLAGS_NOOPTIMIZE : 0) |
                                  (T_COLORSPACE(model) == PT_CMYK ? cmsFLAGS_BLACKPOINTCOMPENSATION : 0);
    cmsHTRANSFORM handle = cmsCreateTransform(from, model | sample, rec709_profile(format.is_float).get(),
                                              rgba | sample, INTENT_RELATIVE_COLORIMETRIC, flags);
    if (!handle) fail("the embedded ICC profile is damaged, or is not for this kind of pixel");
    const auto transform = owned(handle, cmsDeleteTransform);
    for (int y = 0; y < pixels.size().height; ++y) {
        cmsDoTransform(transform.get(), pixels.row(y).data(), pixels.row(y).data(), pixels.size().width);
    }
}

/// sRGB profiles have many names and slightly different numbers, so a profile is judged by what it does.
bool changes_nothing(cmsHPROFILE profile, cmsUInt32Number model, bool is_float) {
    constexpr int levels = 9;
    const float tolerance = is_float ? 0.002f : 2.0f / 255;
    Image probes({levels * levels, levels}, is_float ? PixelFormat::Rgba32f : PixelFormat::Rgba16);
    const auto probe = [&](int x, int y) {
        const glm::vec3 level = T_CHANNELS(model) == 1 ? glm::ivec3(y) : glm::ivec3(x / levels, x % levels, y);
        return glm::vec4(level * level / float{(levels - 1) * (levels - 1)}, 1);
    };
    for (int y = 0; y < levels; ++y) {
        for (int x = 0; x < levels * levels; ++x) probes.set(x, y, probe(x, y));
    }
    convert(probes, profile, model);
    for (int y = 0; y < levels; ++y) {
        for (int x = 0; x < levels * levels; ++x) {
            if (any(greaterThan(abs(probes.at(x, y) - probe(x, y)), glm::vec4(tolerance)))) return false;
        }
    }
    return true;
}

}  // namespace

void convert_from_profile(Image& pixels, std::string_view profile) {
    if (profile.empty()) return;
    const auto from = open_profile(profile);
    const cmsUInt32Number model = cmsGetColorSpace(from.get()) == cmsSigGrayData
                                      ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3)
                                      : COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1);
    if (!changes_nothing(from.get(), model, traits(pixels.format()).is_float)) convert(pixels, from.get(), model);
}

void convert_from_cmyk(Image& pixels, std::string_view profile) {
    if (profile.empty()) {
        auto* samples = reinterpret_cast<std::uint8_t*>(pixels.bytes().data());
        for (std::size_t i = 0; i < pixels.size().area(); ++i, samples += 4) {
            for (int c = 0; c < 3; ++c) samples[c] = (samples[c] * samples[3] + 127) / 255;
        }
    } else {
        convert(pixels, open_profile(profile).get(), COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | FLAVOR_SH(1));
    }
    make_opaque(pixels);
}

std::string hdr_profile(const Encoding& encoding) {
    std::array<cmsUInt16Number, 1024> light{};
    for (std::size_t i = 0; i < light.size(); ++i) {
        const glm::vec3 signal(static_cast<float>(i) / (light.size() - 1));
        const float level = transfer_decode(signal, static_cast<int>(encoding.transfer), encoding.white_luminance).g;
        light[i] = static_cast<cmsUInt16Number>(std::lround(65535 * std::min(level, 1.0f)));
    }
    const auto curve = owned(cmsBuildTabulatedToneCurve16(nullptr, light.size(), light.data()), cmsFreeToneCurve);
    const std::array curves = {curve.get(), curve.get(), curve.get()};
    const cmsCIExyY d65{0.3127, 0.3290, 1};
    const cmsCIExyYTRIPLE rec2020{{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}};
    const auto profile = owned(cmsCreateRGBProfile(&d65, &rec2020, curves.data()), cmsCloseProfile);
    const CodePoints points = code_points_of(encoding).value();
    const std::array<char, 12> cicp = {
        'c', 'i', 'c', 'p', 0, 0, 0, 0, static_cast<char>(points.primaries), static_cast<char>(points.transfer), 0, 1};
    cmsSetProfileVersion(profile.get(), 4.4);
    cmsWriteRawTag(profile.get(), cmsSigcicpTag, cicp.data(), cicp.size());

    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::string bytes(size, '\0');
    cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
    // Without the header's date, the same picture gives the same file.
    return bytes.replace(24, 12, 12, '\0');
}

}  // namespace gloam::codecs
