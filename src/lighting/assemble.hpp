#pragma once

#include "lighting/cube.hpp"

namespace gloam {

/// The preset for a sky that holds no sun, with the EV of an incident meter. The sky is also its background.
LightingPreset assemble_preset(Cube sky, std::optional<Sun> sun);

/// Lux on a surface with this unit normal, from the sun and the harmonics.
glm::vec3 illuminance(const LightingPreset& preset, glm::vec3 normal);

}  // namespace gloam
