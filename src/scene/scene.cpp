#include "scene/scene.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace gloam {

glm::mat3 Sky::world_from_preset() const {
    return glm::rotate(glm::mat4(1), glm::radians(rotation), {0, 1, 0});
}

std::optional<Sun> Sky::sun() const {
    std::optional<Sun> turned = own_sun ? own_sun : preset ? preset->sun : std::nullopt;
    if (!turned || turned->lux <= 0) return std::nullopt;
    turned->direction = world_from_preset() * turned->direction;
    return turned;
}

Box Scene::bounds() const {
    Box box;
    for (const Placement& placement : placements) {
        if (!placement.on_camera) box.add(placement.model->bounds, placement.world_from_model);
    }
    return box;
}

}  // namespace gloam
