#include "color/harmonics.hpp"

namespace gloam {

using glm::vec3;
#include "color/harmonics.glsl"

glm::vec3 illuminance(const Harmonics& harmonics, glm::vec3 normal) {
    glm::vec3 lux(0);
    for (int i = 0; i < std::ssize(harmonics); ++i) lux += harmonics[i] * harmonic_illuminance(i, normal);
    return lux;
}

}  // namespace gloam
