#include "color/transfer.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

namespace gloam {

using namespace glm;
#include "color/transfer.glsl"

}  // namespace gloam
