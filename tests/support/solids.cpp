#include "support/solids.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::test::solids {

std::optional<Hit> intersect(const Sphere& sphere, const Ray& ray, float max_distance) {
    // Measuring from the closest approach stays precise for small, distant spheres.
    const float closest = glm::dot(sphere.center - ray.origin, ray.direction);
    const glm::vec3 offset = ray.origin + closest * ray.direction - sphere.center;
    const float half_chord_squared = sphere.radius * sphere.radius - glm::dot(offset, offset);
    if (half_chord_squared < 0) return std::nullopt;
    const float distance = closest - std::sqrt(half_chord_squared);
    if (distance <= 0 || distance >= max_distance) return std::nullopt;
    const glm::vec3 position = ray.origin + distance * ray.direction;
    return Hit{distance, position, glm::normalize(position - sphere.center)};
}

std::optional<Hit> intersect(const Box& box, const Ray& ray, float max_distance) {
    const glm::vec3 to_low = (box.low - ray.origin) / ray.direction;
    const glm::vec3 to_high = (box.high - ray.origin) / ray.direction;
    const glm::vec3 entries = glm::min(to_low, to_high);
    const glm::vec3 exits = glm::max(to_low, to_high);
    const float distance = std::max({entries.x, entries.y, entries.z});
    const bool enters = distance > 0 && distance < max_distance && distance <= std::min({exits.x, exits.y, exits.z});
    if (!enters) return std::nullopt;
    const int axis = distance == entries.x ? 0 : distance == entries.y ? 1 : 2;
    glm::vec3 normal(0);
    normal[axis] = ray.direction[axis] > 0 ? -1 : 1;
    return Hit{distance, ray.origin + distance * ray.direction, normal};
}

std::optional<Hit> Scene::intersect(const Ray& ray, float max_distance) const {
    std::optional<Hit> nearest;
    const auto try_each = [&](const auto& shapes) {
        for (const auto& shape : shapes) {
            if (const auto hit = solids::intersect(shape, ray, max_distance)) {
                nearest = hit;
                max_distance = hit->distance;
            }
        }
    };
    try_each(spheres);
    try_each(boxes);
    return nearest;
}

Ray camera_ray(const Camera& camera, Extent size, glm::vec2 pixel_position) {
    const float pixel_pitch = 2 * std::tan(glm::radians(camera.vertical_fov) / 2) / size.height;
    const glm::vec2 offset = (pixel_position - 0.5f * glm::vec2(size.width, size.height)) * pixel_pitch;
    const glm::mat3 world_from_view = glm::inverse(glm::mat3(camera.view_from_world));
    return {world_from_view * -glm::vec3(camera.view_from_world[3]),
            glm::normalize(world_from_view * glm::vec3(offset.x, -offset.y, -1))};
}

float planar_depth(const Camera& camera, const std::optional<Hit>& hit) {
    if (!hit) return camera.far;
    return std::min(-(camera.view_from_world * glm::vec4(hit->position, 1)).z, camera.far);
}

Image depth_image(const Scene& scene, const Camera& camera, Extent size) {
    Image depth(size, PixelFormat::R32f);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Ray ray = camera_ray(camera, size, glm::vec2(x, y) + 0.5f);
            depth.set(x, y, glm::vec4(planar_depth(camera, scene.intersect(ray))));
        }
    }
    return depth;
}

}  // namespace gloam::test::solids
