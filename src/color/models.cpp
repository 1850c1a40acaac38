#include "color/models.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace gloam {

using namespace glm;
#include "color/models.glsl"

}  // namespace gloam
