#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// The keys of color_correction, for effects that correct an image of their own.
std::vector<Parameter> correction_parameters();

/// The stage that corrects `color` by those keys of `effect`.
Stage correction_stage(const Effect& effect);

}  // namespace gloam::effects
