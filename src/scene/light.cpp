#include "scene/light.hpp"

#include <glm/common.hpp>

namespace gloam {

using namespace glm;
#include "scene/falloff.glsl"

glm::vec2 Light::cone() const {
    if (kind != LightKind::Spot) return {0, 1};
    const float scale = 1 / max(std::cos(inner_angle) - std::cos(outer_angle), 1e-3f);
    return {scale, -std::cos(outer_angle) * scale};
}

}  // namespace gloam
