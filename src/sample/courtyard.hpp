#pragma once

#include "sample/scene.hpp"

namespace gloam::sample {

/// Two arcades and a pool that lead along -Z to a domed hall. Its emissive spheres are the lanterns.
Scene courtyard();

/// The viewpoint from which the sun shows through an arch.
Camera courtyard_camera();

}  // namespace gloam::sample
