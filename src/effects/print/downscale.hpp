#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// The picture with one pixel for each square cell: the one at its centre.
ImageId cell_centers(Builder& builder, int cell_size);
/// Such an image at the frame's size again, as blocks.
ImageId as_blocks(Builder& builder, ImageId cells, int cell_size);

}  // namespace gloam::effects
