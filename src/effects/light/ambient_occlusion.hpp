#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// The named image "occlusion": how much ambient light reaches each pixel, as float. If no ambient_occlusion came
/// before, it is computed with that effect's defaults.
ImageId occlusion(Builder& builder);

}  // namespace gloam::effects
