#pragma once

#include <glm/vec2.hpp>

#include "base/image.hpp"

namespace gloam::codecs {

/// CIE xy of the primaries and of white.
struct Chromaticities {
    glm::vec2 red, green, blue, white;
};

/// Converts linear Rgba16f or Rgba32f pixels to Rec.709, keeping negative values. Pixels that are Rec.709 already,
/// or are not finite, stay untouched.
void convert_from_chromaticities(Image& pixels, const Chromaticities& from);

}  // namespace gloam::codecs
