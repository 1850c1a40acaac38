#pragma once

#include <glm/mat3x3.hpp>

#include <optional>

#include "base/image.hpp"

namespace gloam {

enum class Transfer {
    Linear,  ///< 1 is white
    Srgb,
    Pq,
    ScRgb,       ///< linear; 1 is 80 cd/m^2
    Hlg,         ///< BT.2100, as a display of 1000 cd/m^2 shows it: 203 cd/m^2 is at signal 0.75
    HlgGrading,  ///< ARIB STD-B67 on the light itself: white is at signal 0.5, and 12 times white at 1
    Log,         ///< ACEScct's curve
};
enum class Primaries { Rec709, Rec2020 };

/// What the numbers stored in an image mean.
struct Encoding {
    Transfer transfer = Transfer::Srgb;
    Primaries primaries = Primaries::Rec709;
    float white_luminance = 100;  ///< cd/m^2 of diffuse white
    float peak_luminance = 1000;  ///< cd/m^2 that an HDR display reaches

    static constexpr Encoding sdr() { return {Transfer::Srgb, Primaries::Rec709, 100}; }
    static constexpr Encoding scene_linear() { return {Transfer::Linear, Primaries::Rec709, 1000}; }
    static constexpr Encoding hdr10() { return {Transfer::Pq, Primaries::Rec2020, 203}; }
    static constexpr Encoding scrgb() { return {Transfer::ScRgb, Primaries::Rec709, 203}; }
    static constexpr Encoding hlg() { return {Transfer::Hlg, Primaries::Rec2020, 203}; }
    static constexpr Encoding hlg_grading() { return {Transfer::HlgGrading, Primaries::Rec709, 1000}; }
    static constexpr Encoding log() { return {Transfer::Log, Primaries::Rec709, 1000}; }

    /// It is meant for an HDR display, and so stands for absolute luminance.
    bool is_hdr_display() const {
        return transfer == Transfer::Pq || transfer == Transfer::ScRgb || transfer == Transfer::Hlg;
    }
    /// How many times white a tone mapper may reach.
    float headroom() const;
    bool operator==(const Encoding&) const = default;
};

/// By its name for users: srgb, linear, pq, hlg, scrgb, hlg-grading or log.
std::optional<Encoding> encoding_named(std::string_view name);
/// The name with this transfer function and these primaries; empty if there is none.
std::string_view name_of(const Encoding& encoding);

/// The matrix that takes linear RGB from one set of primaries to another.
glm::mat3 primaries_conversion(Primaries from, Primaries to);

/// The same colours, relative to white, in another encoding and format. For textures and screenshots.
Image recoded(const Image& image, const Encoding& from, const Encoding& to, PixelFormat format);

}  // namespace gloam
