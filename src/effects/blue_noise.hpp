#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

inline constexpr int blue_noise_side = 64;

/// Thresholds, as float, spread evenly over 0..1 and without low frequencies. The image repeats without a seam.
ImageId blue_noise(Builder& builder);

}  // namespace gloam::effects
