#pragma once

#include <glm/vec3.hpp>

namespace gloam {

// Defined in models.glsl, which the shaders use too.
glm::vec3 oklab_from_rgb(glm::vec3 rgb);
glm::vec3 rgb_from_oklab(glm::vec3 lab);
glm::vec3 oklab_from_oklch(glm::vec3 lch);

}  // namespace gloam
