#pragma once

#include "sample/bvh.hpp"

namespace gloam::sample {

/// Lights a scene as a game would at dusk: a low sun and the emissive spheres cast hard shadows, and the ambient
/// light is never occluded, which leaves that to post-processing. The scene must outlive it.
class Lighting {
public:
    struct Sample {
        glm::vec3 color;
        std::optional<Hit> hit;
    };

    /// `pixel_angle`, in radians, sets how much patterns are blurred.
    Lighting(const Scene& scene, float pixel_angle);

    Sample trace(const Ray& ray, int reflections = 1) const;

private:
    glm::vec3 light_at(glm::vec3 position, glm::vec3 normal) const;

    Bvh bvh_;
    std::vector<Sphere> lanterns_;
    float pixel_angle_;
};

}  // namespace gloam::sample
