#pragma once

// Files of floats hold colour multiplied by alpha, and files of integers hold it straight.

#include "base/image.hpp"

namespace gloam {

void premultiply(Image& pixels);

/// Colour with no alpha to divide by stays as it is.
void unpremultiply(Image& pixels);

}  // namespace gloam
