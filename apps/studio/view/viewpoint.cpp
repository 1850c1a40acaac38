#include "view/viewpoint.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace gloam::studio {
namespace {

constexpr float least_reach = 1e-3f;
constexpr float most_reach = 1e5f;

float radius_of(const Box& box) {
    return std::max(glm::distance(box.low, box.high) / 2, least_reach);
}

}  // namespace

Viewpoint::Viewpoint(SceneCamera start, const Box& bounds) : camera(std::move(start)) {
    if (!bounds.empty()) reach = std::max(glm::dot(bounds.center() - position(), forward()), radius_of(bounds) / 4);
}

void Viewpoint::turn(glm::vec2 degrees) {
    const glm::vec3 right = camera.world_from_camera[0];
    const float yaw = glm::degrees(std::atan2(-right.z, right.x));
    const float pitch = glm::degrees(std::asin(std::clamp(forward().y, -1.0f, 1.0f)));
    camera.world_from_camera = placed(position(), {std::clamp(pitch - degrees.y, -89.0f, 89.0f), yaw - degrees.x, 0});
}

void Viewpoint::orbit(glm::vec2 degrees) {
    const glm::vec3 center = pivot();
    turn(degrees);
    camera.world_from_camera[3] = {center - reach * forward(), 1};
}

void Viewpoint::pan(glm::vec2 heights) {
    const float height = camera.orthographic_height > 0 ? camera.orthographic_height
                                                        : 2 * reach * std::tan(glm::radians(camera.vertical_fov) / 2);
    glm::mat4& place = camera.world_from_camera;
    place[3] += height * (heights.y * place[1] - heights.x * place[0]);
}

void Viewpoint::dolly(float factor) {
    const glm::vec3 center = pivot();
    reach = std::clamp(reach * factor, least_reach, most_reach);
    camera.orthographic_height *= factor;
    camera.world_from_camera[3] = {center - reach * forward(), 1};
}

void Viewpoint::fly(glm::vec3 metres) {
    glm::mat4& place = camera.world_from_camera;
    place[3] += metres.x * place[0] + glm::vec4(0, metres.y, 0, 0) + metres.z * place[2];
}

void Viewpoint::frame(const Box& box) {
    if (box.empty()) return;
    reach = radius_of(box) / std::sin(glm::radians(camera.vertical_fov) / 2);
    if (camera.orthographic_height > 0) camera.orthographic_height = 2 * radius_of(box);
    camera.world_from_camera[3] = {box.center() - reach * forward(), 1};
}

}  // namespace gloam::studio
