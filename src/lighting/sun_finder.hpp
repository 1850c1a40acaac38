#pragma once

#include "lighting/panorama.hpp"

namespace gloam {

/// Finds the sun, or a lamp that rules the scene as a sun would, and takes its light out of the panorama. What is left
/// and the sun add up to what there was. With no sun, the panorama stays as it is.
std::optional<Sun> extract_sun(Panorama& panorama);

/// Takes out whatever outshines its surroundings within a few degrees of `direction`. Its lux may be 0.
Sun extract_sun_near(Panorama& panorama, glm::vec3 direction);

}  // namespace gloam
