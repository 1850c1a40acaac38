#pragma once

#include "color/exposure.hpp"
#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// The key that says what an EV means, for the effects that take one.
inline Parameter calibration_parameter() {
    return choice("calibration", {"incident", "saturation"},
                  "With `incident`, a white card in the light that meters an EV becomes white. `saturation` is "
                  "Filament's, Bevy's and Unity's, and 0.59 stops darker.");
}

inline Calibration calibration_of(const Effect& effect) {
    return effect.text("calibration") == "incident" ? Calibration::Incident : Calibration::Saturation;
}

}  // namespace gloam::effects
