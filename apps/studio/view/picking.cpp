#include "view/picking.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <ranges>

namespace gloam::studio {
namespace {

bool passes_through(const Box& box, const Ray& ray) {
    const glm::vec3 low = (box.low - ray.origin) / ray.direction;
    const glm::vec3 high = (box.high - ray.origin) / ray.direction;
    const glm::vec3 in = glm::min(low, high);
    const glm::vec3 out = glm::max(low, high);
    return std::max({0.0f, in.x, in.y, in.z}) <= 1.0001f * std::min({out.x, out.y, out.z});
}

/// Möller and Trumbore 1997, in the mesh's own space.
std::optional<Hit> nearest_triangle(const Mesh& mesh, const Ray& ray, bool is_double_sided) {
    std::optional<Hit> nearest;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const auto corner = [&](int i) { return mesh.vertices[mesh.indices[first + i]].position; };
        const glm::vec3 side = corner(1) - corner(0);
        const glm::vec3 other_side = corner(2) - corner(0);
        const glm::vec3 normal = glm::cross(side, other_side);
        const float facing = -glm::dot(ray.direction, normal);
        if (facing == 0 || (facing < 0 && !is_double_sided)) continue;
        const glm::vec3 offset = ray.origin - corner(0);
        const glm::vec3 across = glm::cross(offset, ray.direction);
        const float u = glm::dot(other_side, across) / facing;
        const float v = -glm::dot(side, across) / facing;
        const float depth = glm::dot(offset, normal) / facing;
        if (u >= 0 && v >= 0 && u + v <= 1 && depth > 0 && (!nearest || depth < nearest->depth))
            nearest = Hit{.material = mesh.material, .depth = depth, .normal = normal};
    }
    return nearest;
}

}  // namespace

std::optional<Hit> pick(const Scene& scene, const Ray& ray) {
    std::optional<Hit> nearest;
    for (const auto& [index, placement] : std::views::enumerate(scene.placements)) {
        if (placement.on_camera) continue;
        for (const Part& part : placement.model->parts) {
            const Mesh& mesh = placement.model->meshes[part.mesh];
            const glm::mat4 world_from_mesh = placement.world_from_model * part.model_from_mesh;
            const glm::mat4 mesh_from_world = glm::inverse(world_from_mesh);
            const Ray local{mesh_from_world * glm::vec4(ray.origin, 1), mesh_from_world * glm::vec4(ray.direction, 0)};
            if (!passes_through(mesh.bounds, local)) continue;
            const auto hit = nearest_triangle(mesh, local, placement.materials[mesh.material].double_sided);
            if (!hit || (nearest && nearest->depth <= hit->depth)) continue;
            const glm::vec3 normal = unit_or_zero(normal_matrix(world_from_mesh) * hit->normal);
            nearest = Hit{static_cast<std::size_t>(index), hit->material, hit->depth, ray.at(hit->depth),
                          glm::faceforward(normal, ray.direction, normal)};
        }
    }
    return nearest;
}

}  // namespace gloam::studio
