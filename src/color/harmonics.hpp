#pragma once

#include <glm/vec3.hpp>

#include <array>

namespace gloam {

/// Luminance by direction, in cd/m^2, as three bands of the basis in harmonics.glsl.
using Harmonics = std::array<glm::vec3, 9>;

// Defined in harmonics.glsl, which the shaders use too.
float harmonic(int index, glm::vec3 d);
float harmonic_illuminance(int index, glm::vec3 normal);

/// Lux on a surface with this unit normal. Ringing can make it negative.
glm::vec3 illuminance(const Harmonics& harmonics, glm::vec3 normal);

}  // namespace gloam
