#include "color/transfer.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

namespace gloam {

using namespace glm;
#include "color/transfer.glsl"

}  // namespace gloam
