#pragma once

#include "lighting/preset.hpp"

namespace gloam {

/// An 18% grey ball and a chrome one in front of the background, at the preset's EV: 256x128, Rgba8 and sRGB.
Image thumbnail(const LightingPreset& preset);

}  // namespace gloam
