#include "view/projection.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace gloam::studio {

std::optional<glm::vec3> Ray::on_plane(glm::vec3 point, glm::vec3 normal) const {
    const float depth = glm::dot(point - origin, normal) / glm::dot(direction, normal);
    return depth > 0 && std::isfinite(depth) ? std::optional(at(depth)) : std::nullopt;
}

float Projection::depth_of(glm::vec3 world) const {
    return glm::dot(glm::vec3(camera.world_from_camera[3]) - world, glm::vec3(camera.world_from_camera[2]));
}

float Projection::scale_at(float depth) const {
    if (camera.orthographic_height > 0) return camera.orthographic_height / picture.size.y;
    return 2 * depth * std::tan(glm::radians(camera.vertical_fov) / 2) / picture.size.y;
}

Ray Projection::ray_through(glm::vec2 point) const {
    const glm::vec2 offset = (point - picture.at(glm::vec2(0.5f))) * glm::vec2(1, -1);
    return {camera.world_from_camera * glm::vec4(offset * scale_at(0), 0, 1),
            camera.world_from_camera * glm::vec4(offset * (scale_at(1) - scale_at(0)), -1, 0)};
}

std::optional<glm::vec2> Projection::place_of(glm::vec3 world) const {
    const glm::vec3 seen = (world - glm::vec3(camera.world_from_camera[3])) * glm::mat3(camera.world_from_camera);
    if (-seen.z < camera.near) return {};
    return picture.at(glm::vec2(0.5f)) + glm::vec2(seen.x, -seen.y) / scale_at(-seen.z);
}

std::optional<std::array<glm::vec2, 2>> Projection::line(glm::vec3 from, glm::vec3 to) const {
    const float nearest = 2 * camera.near;
    if (depth_of(from) > depth_of(to)) std::swap(from, to);
    if (depth_of(to) <= nearest) return {};
    if (depth_of(from) < nearest)
        from = glm::mix(from, to, (nearest - depth_of(from)) / (depth_of(to) - depth_of(from)));
    return place_of(from).transform([&](glm::vec2 start) { return std::array{start, place_of(to).value_or(start)}; });
}

Area Zoom::place(glm::vec2 pixels, const Area& viewport) const {
    const glm::vec2 room = viewport.size / pixels;
    const glm::vec2 size = pixels * (scale > 0 ? scale : std::min(room.x, room.y));
    return {viewport.at(glm::vec2(0.5f)) - center * size, size};
}

void Zoom::magnify(float factor, glm::vec2 fixed, glm::vec2 pixels, const Area& viewport) {
    const Area before = place(pixels, viewport);
    scale = std::clamp(factor * before.size.x / pixels.x, 0.01f, 128.0f);
    pan(fixed - place(pixels, viewport).at(before.fraction_of(fixed)), pixels, viewport);
}

void Zoom::pan(glm::vec2 offset, glm::vec2 pixels, const Area& viewport) {
    center = glm::clamp(center - offset / place(pixels, viewport).size, 0.0f, 1.0f);
}

}  // namespace gloam::studio
