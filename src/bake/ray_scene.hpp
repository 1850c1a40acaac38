#pragma once

// What the baker asks of Embree. That library is 44 MB, so it is behind a module that is loaded on demand.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <limits>
#include <memory>
#include <span>

namespace gloam::bake {

using Corners = std::array<glm::vec3, 3>;

struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0};  ///< unit length
    float length = std::numeric_limits<float>::infinity();
};

/// A place on a triangle.
struct Hit {
    int triangle = -1;     ///< negative for a miss
    glm::vec2 weights{0};  ///< of its second and third corners
    float distance = 0;

    explicit operator bool() const { return triangle >= 0; }
};

class RayFilter {
public:
    virtual bool stops(const Hit& hit) const = 0;

protected:
    ~RayFilter() = default;
};

/// Any number of threads may ask at once.
class RayScene {
public:
    virtual ~RayScene() = default;
    virtual Hit intersect(const Ray& ray, const RayFilter& filter) const = 0;
    virtual bool is_blocked(const Ray& ray, const RayFilter& filter) const = 0;
};

struct RayModule {
    /// `solid` lists the triangles that stop every ray, and `filtered` those for which the filter decides. It gives
    /// null if Embree fails.
    std::unique_ptr<RayScene> (*make_scene)(std::span<const Corners> triangles, std::span<const int> solid,
                                            std::span<const int> filtered);
};

}  // namespace gloam::bake
