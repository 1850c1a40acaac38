#pragma once

#include "sample/scene.hpp"

namespace gloam::sample {

/// The sky without the sun's disc: gradient, glow, clouds and distant hills.
glm::vec3 sky_color(glm::vec3 direction, glm::vec3 to_sun);

/// The albedo with the finish's pattern. Detail finer than `footprint` (metres) fades instead of aliasing.
glm::vec3 patterned_albedo(const Hit& hit, float footprint);

/// The normal of gently rippling water.
glm::vec3 ripple_normal(glm::vec3 position);

}  // namespace gloam::sample
