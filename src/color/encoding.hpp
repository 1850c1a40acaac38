#pragma once

#include <glm/mat3x3.hpp>

#include "base/image.hpp"

namespace gloam {

enum class Transfer {
    Linear,  ///< 1 is white
    Srgb,
    Pq,
    ScRgb,  ///< linear; 1 is 80 cd/m^2
};
enum class Primaries { Rec709, Rec2020 };

/// What the numbers stored in an image mean.
struct Encoding {
    Transfer transfer = Transfer::Srgb;
    Primaries primaries = Primaries::Rec709;
    float white_luminance = 100;  ///< cd/m^2 of diffuse white

    static constexpr Encoding sdr() { return {Transfer::Srgb, Primaries::Rec709, 100}; }
    static constexpr Encoding scene_linear() { return {Transfer::Linear, Primaries::Rec709, 1000}; }
    static constexpr Encoding hdr10() { return {Transfer::Pq, Primaries::Rec2020, 203}; }
    static constexpr Encoding scrgb() { return {Transfer::ScRgb, Primaries::Rec709, 203}; }
    bool operator==(const Encoding&) const = default;
};

/// The matrix that takes linear RGB from one set of primaries to another.
glm::mat3 primaries_conversion(Primaries from, Primaries to);

/// The same colours, relative to white, in another encoding and format. For textures and screenshots.
Image recoded(const Image& image, const Encoding& from, const Encoding& to, PixelFormat format);

}  // namespace gloam
