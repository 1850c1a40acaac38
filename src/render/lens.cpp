#include "render/lens.hpp"

#include <glm/trigonometric.hpp>

namespace gloam::render {

Lens Lens::of(const SceneCamera& camera, float aspect, const Box& bounds) {
    const glm::vec2 shape(aspect, 1);
    if (camera.orthographic_height <= 0)
        return {.growth = shape * std::tan(glm::radians(camera.vertical_fov) / 2), .near = camera.near};
    const float farthest = bounds.empty() ? 0 : std::max(-bounds.low.z, 0.0f);
    return {.half_size = shape * camera.orthographic_height / 2.0f, .far = 1.01f * farthest + 1};
}

glm::mat4 Lens::clip_from_view() const {
    const glm::vec2 scale = 1.0f / (far > 0 ? half_size : growth);
    const glm::vec4 x(scale.x, 0, 0, 0);
    const glm::vec4 y(0, -scale.y, 0, 0);
    if (far > 0) return {x, y, {0, 0, 1 / (far - near), 0}, {0, 0, far / (far - near), 1}};
    return {x, y, {0, 0, 0, -1}, {0, 0, near, 0}};
}

Box Lens::slice(float from, float to, const glm::mat4& from_view) const {
    Box box;
    for (const float depth : {from, to}) {
        const glm::vec2 reach = half_size + growth * depth;
        box.add(Box{{-reach, -depth}, {reach, -depth}}, from_view);
    }
    return box;
}

bool may_be_seen(const Box& box, const glm::mat4& clip_from_box) {
    unsigned outside_all = ~0u;
    for (int i = 0; i < 8; ++i) {
        const glm::vec4 p = clip_from_box * glm::vec4(box.corner(i), 1);
        outside_all &= (p.x < -p.w ? 1 : 0) | (p.x > p.w ? 2 : 0) | (p.y < -p.w ? 4 : 0) | (p.y > p.w ? 8 : 0) |
                       (p.z > p.w ? 16 : 0);
    }
    return outside_all == 0;
}

}  // namespace gloam::render
