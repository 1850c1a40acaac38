#pragma once

#include "scene/scene.hpp"
#include "view/projection.hpp"

namespace gloam::studio {

struct Hit {
    std::size_t placement = 0;
    int material = 0;
    float depth = 0;
    glm::vec3 position{0};
    glm::vec3 normal{0};  ///< on the ray's side
};

/// The nearest surface that a camera would see along the ray. It tries every triangle of the meshes in its way.
std::optional<Hit> pick(const Scene& scene, const Ray& ray);

}  // namespace gloam::studio
