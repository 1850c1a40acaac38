#include "color/encoding.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

#include "color/transfer.hpp"

namespace gloam {
namespace {

constexpr std::array<std::pair<std::string_view, Encoding>, 7> named_encodings{{
    {"srgb", Encoding::sdr()},
    {"linear", Encoding::scene_linear()},
    {"pq", Encoding::hdr10()},
    {"hlg", Encoding::hlg()},
    {"scrgb", Encoding::scrgb()},
    {"hlg-grading", Encoding::hlg_grading()},
    {"log", Encoding::log()},
}};

glm::dvec3 xyz_from_chromaticity(double x, double y) {
    return {x / y, 1, (1 - x - y) / y};
}

/// SMPTE RP 177: scale each primary so that the three add up to D65.
glm::dmat3 xyz_from_rgb(Primaries primaries) {
    const glm::dmat3 unscaled =
        primaries == Primaries::Rec709
            ? glm::dmat3(xyz_from_chromaticity(0.64, 0.33), xyz_from_chromaticity(0.30, 0.60),
                         xyz_from_chromaticity(0.15, 0.06))
            : glm::dmat3(xyz_from_chromaticity(0.708, 0.292), xyz_from_chromaticity(0.170, 0.797),
                         xyz_from_chromaticity(0.131, 0.046));
    const glm::dvec3 scale = glm::inverse(unscaled) * xyz_from_chromaticity(0.3127, 0.3290);
    return {unscaled[0] * scale[0], unscaled[1] * scale[1], unscaled[2] * scale[2]};
}

}  // namespace

float Encoding::headroom() const {
    return is_hdr_display() ? std::max(peak_luminance / white_luminance, 1.0f) : 1;
}

std::optional<Encoding> encoding_named(std::string_view name) {
    for (const auto& [known, encoding] : named_encodings) {
        if (known == name) return encoding;
    }
    return std::nullopt;
}

std::string_view name_of(const Encoding& encoding) {
    for (const auto& [name, known] : named_encodings) {
        if (known.transfer == encoding.transfer && known.primaries == encoding.primaries) return name;
    }
    return "";
}

glm::mat3 primaries_conversion(Primaries from, Primaries to) {
    return glm::inverse(xyz_from_rgb(to)) * xyz_from_rgb(from);
}

Image recoded(const Image& image, const Encoding& from, const Encoding& to, PixelFormat format) {
    if (from == to) return converted(image, format);
    const glm::mat3 primaries =
        from.primaries == to.primaries ? glm::mat3(1) : primaries_conversion(from.primaries, to.primaries);
    Image result(image.size(), format);
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) {
            const glm::vec4 stored = image.at(x, y);
            const glm::vec3 light =
                primaries * transfer_decode(stored, static_cast<int>(from.transfer), from.white_luminance);
            result.set(x, y, {transfer_encode(light, static_cast<int>(to.transfer), to.white_luminance), stored.a});
        }
    }
    return result;
}

}  // namespace gloam
