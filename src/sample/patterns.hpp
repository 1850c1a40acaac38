#pragma once

#include "base/image.hpp"

namespace gloam::sample {

enum class Pattern { None, Stone, Masonry, Tiles, Planks, Ripples };

/// Metres after which a pattern repeats.
inline constexpr float pattern_period = 4;

struct PatternMaps {
    Image color;  ///< sRGB; it multiplies a base colour
    Image normal;
};

PatternMaps paint_pattern(Pattern pattern);

}  // namespace gloam::sample
