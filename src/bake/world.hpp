#pragma once

#include "bake/ray_scene.hpp"
#include "scene/scene.hpp"

namespace gloam::bake {

inline constexpr std::size_t max_baked_triangles = 20'000'000;

/// One part of a placement, or an area light.
struct Surface {
    const Mesh* mesh = nullptr;
    const Material* material = nullptr;
    const Light* light = nullptr;  ///< in place of those two
    glm::mat3 normal_matrix{1};
    int sheet = -1;
    int first_triangle = 0;
    glm::vec3 albedo{0};  ///< before maps and vertex colours
    glm::vec3 emission{0};
    bool is_mirrored = false;
    bool is_two_sided = false;
    bool is_closed = false;   ///< it is the skin of something solid
    bool has_colors = false;  ///< a map or vertex colours
    bool shadows = false;
    bool bounces = false;
};

struct Triangle {
    glm::vec3 normal{0};  ///< of its front; zero if it has no area
    float area = 0;
    float margin = 0;  ///< a step off it that rounding cannot undo
    int surface = 0;
};

struct TriangleRange {
    int first = 0;
    int count = 0;

    bool contains(int triangle) const { return triangle >= first && triangle < first + count; }
};

template <class Value>
Value interpolated(const std::array<Value, 3>& values, glm::vec2 weights) {
    return values[0] + (values[1] - values[0]) * weights.x + (values[2] - values[0]) * weights.y;
}

/// A scene's baked models and area lights as one list of triangles in world space, and the rays through them.
///
/// A sheet is one side of a placement, which gets a lightmap of its own. A front has its placement's index. A back is
/// the same triangles turned over, of which only the two-sided have any area. Rays never find a back's triangles.
class World {
public:
    explicit World(Scene scene);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    const Scene& scene() const { return scene_; }
    int triangle_count() const { return static_cast<int>(triangles_.size()); }
    int sheet_count() const { return static_cast<int>(ranges_.size()); }
    int back_of(int placement) const { return placement + sheet_count() / 2; }
    /// In the order of the model's parts and their indices. A sheet that gets no lightmap has none.
    TriangleRange triangles_of(int sheet) const { return ranges_[sheet]; }
    const Triangle& triangle(int index) const { return triangles_[index]; }
    const Corners& corners(int index) const { return corners_[index]; }
    const Surface& surface(int index) const { return surfaces_[triangles_[index].surface]; }
    const Vertex& vertex(int index, int corner) const;
    /// The mesh's normals, on the triangle's front.
    Corners normals(int index) const;
    /// Of the models.
    const Box& bounds() const { return bounds_; }

    glm::vec3 position(const Hit& hit) const { return interpolated(corners_[hit.triangle], hit.weights); }
    /// What it bounces, with the level's boost.
    glm::vec3 albedo(const Hit& hit) const;
    /// cd/m^2 from its front.
    glm::vec3 emission(const Hit& hit) const;
    /// The share of rays that it stops.
    float opacity(const Hit& hit) const;

    /// The nearest surface. Those that cast no shadow count only if they are farther than `beyond`.
    Hit intersect(const Ray& ray, float beyond = 0) const;
    bool is_shadowed(const Ray& ray) const;
    /// The nearest opaque surface that casts a shadow, whichever way the level culls.
    Hit nearest_wall(const Ray& ray) const;

private:
    void add_sheet(const Placement& placement, bool is_back);
    void build_rays();
    void add_area_light(const Light& light);
    void add_triangle(const Corners& corners);
    glm::vec4 texel(const Hit& hit, Map map) const;
    glm::vec4 tint(const Hit& hit) const;

    Scene scene_;
    std::vector<Surface> surfaces_;
    std::vector<Triangle> triangles_;
    std::vector<Corners> corners_;
    std::vector<TriangleRange> ranges_;
    Box bounds_;
    std::array<float, 256> linear_of_srgb_{};
    std::unique_ptr<RayScene> rays_;
};

}  // namespace gloam::bake
