#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// The keys that geometry_edges() reads.
std::vector<Parameter> geometry_edge_parameters();

/// From 0 to 1, as float, where `depth`, an image of this size, steps or folds.
ImageId geometry_edges(Builder& builder, const Effect& effect, ImageId depth, Extent size, float softness);

}  // namespace gloam::effects
