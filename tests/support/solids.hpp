#pragma once

// Exact ray tracing of boxes and balls: depth and visibility that owe nothing to the code under test.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <limits>
#include <optional>
#include <vector>

#include "base/camera.hpp"
#include "base/image.hpp"

namespace gloam::test::solids {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Sphere {
    glm::vec3 center{0};
    float radius = 1;
};

struct Box {
    glm::vec3 low{0};
    glm::vec3 high{0};
};

struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};  ///< of unit length
};

struct Hit {
    float distance = 0;
    glm::vec3 position{0};
    glm::vec3 normal{0};
};

/// Where the ray enters the shape. Shapes are invisible from inside.
std::optional<Hit> intersect(const Sphere& sphere, const Ray& ray, float max_distance);
std::optional<Hit> intersect(const Box& box, const Ray& ray, float max_distance);

/// Shapes in world space: metres, +Y up.
struct Scene {
    std::vector<Sphere> spheres;
    std::vector<Box> boxes;

    /// The nearest hit.
    std::optional<Hit> intersect(const Ray& ray, float max_distance = infinity) const;
};

/// The world-space ray through a point of the image. Pixel centres are at +0.5, and y points down.
Ray camera_ray(const Camera& camera, Extent size, glm::vec2 pixel_position);

/// Metres along the camera's axis to what its ray hit; `camera.far` for a miss.
float planar_depth(const Camera& camera, const std::optional<Hit>& hit);

/// The planar depth at every pixel centre, as R32f.
Image depth_image(const Scene& scene, const Camera& camera, Extent size);

}  // namespace gloam::test::solids
