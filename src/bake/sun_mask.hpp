#pragma once

#include "bake/seams.hpp"

namespace gloam::bake {

/// The share of the sun's disc that is seen from a place.
float sun_share(const World& world, const Sun& sun, glm::vec3 position);

/// That share over each atlas, as R8. With no sun it is one white pixel.
std::vector<Image> trace_sun_masks(const World& world, std::span<const Atlas> atlases, const Seams& seams,
                                   const BakeControl& control);

}  // namespace gloam::bake
