#pragma once

// Exposure values. EV100 names an amount of light by the camera settings that suit it at ISO 100: it is 0 for
// f/1 and one second, and each step up halves the light that is let in. A sunny day is about 15.

#include <cmath>
#include <numbers>

namespace gloam {

inline constexpr float middle_grey = 0.18f;

/// What decides which luminance becomes white.
enum class Calibration {
    /// An incident meter reads EV under 2.5 * 2^EV lux (ISO 2720, C = 250). A white card there has 1/pi of that.
    Incident,
    /// A sensor saturates at 78 / (0.65 * 100) * 2^EV cd/m^2 (ISO 12232), as in Filament, Bevy and Unity.
    Saturation,
};

/// The cd/m^2 that become 1.
inline float white_at_ev100(float ev100, Calibration calibration = Calibration::Incident) {
    return (calibration == Calibration::Incident ? 2.5f / std::numbers::pi_v<float> : 1.2f) * std::exp2(ev100);
}

/// The exposure that shows `luminance`, in cd/m^2, as middle grey.
inline float ev100_for_grey(float luminance, Calibration calibration = Calibration::Incident) {
    return std::log2(luminance / (middle_grey * white_at_ev100(0, calibration)));
}

inline float ev100_of_camera(float f_number, float shutter_seconds, float iso) {
    return std::log2(f_number * f_number / shutter_seconds * 100 / iso);
}

}  // namespace gloam
