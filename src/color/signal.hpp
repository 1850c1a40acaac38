#pragma once

#include <string_view>

namespace gloam {

/// What the picture's numbers mean between two effects. Primaries are Rec.709.
enum class Signal {
    Luminance,      ///< linear; 1 is 1000 cd/m^2
    Exposed,        ///< linear; 1 is diffuse white; unbounded
    DisplayLinear,  ///< linear; 1 is the display's paper white; tone mapped
    Encoded,        ///< relative to white, through the sRGB curve; unbounded
};

/// The cd/m^2 that 1 stands for in Signal::Luminance.
inline constexpr float luminance_unit = 1000;

constexpr std::string_view signal_name(Signal signal) {
    switch (signal) {
        case Signal::Luminance: return "luminance";
        case Signal::Exposed: return "exposed";
        case Signal::DisplayLinear: return "display-linear";
        case Signal::Encoded: return "encoded";
    }
    return "";
}

}  // namespace gloam
