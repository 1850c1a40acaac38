#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// Which way the edges of `image` run, from its structure tensor blurred by a Gaussian of `sigma` pixels.
///
/// The result is a vec2 at half the frame's size: A (cos 2θ, sin 2θ), where θ is the direction of the edge and A, from
/// 0 to 1, is how clearly there is one. With the angle doubled, opposite directions are equal and can be interpolated.
ImageId edge_flow(Builder& builder, ImageId image, float sigma);

/// The key that gives edge_flow() its `sigma`.
Parameter flow_blur_parameter();

}  // namespace gloam::effects
