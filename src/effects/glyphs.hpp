#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

// Strips of square glyphs, as float: 1 is ink.

/// From empty to densest.
ImageId fill_glyphs(Builder& builder);
/// Upright, level, rising and falling strokes.
ImageId edge_glyphs(Builder& builder);

}  // namespace gloam::effects
