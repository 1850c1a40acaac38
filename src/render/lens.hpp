#pragma once

#include "scene/model.hpp"

namespace gloam::render {

/// A projection for Vulkan, with y down. Depth is 1 at the near plane, and falls to 0 at `far` or at infinity.
struct Lens {
    glm::vec2 half_size{0};  ///< metres, at the camera
    glm::vec2 growth{0};     ///< of `half_size`, with each metre of depth
    float near = 0;
    float far = 0;  ///< 0 for a perspective lens

    /// `bounds` is what there is to see, in the camera's space.
    static Lens of(const SceneCamera& camera, float aspect, const Box& bounds);

    glm::mat4 clip_from_view() const;
    /// Around all that is seen between two depths, in another space.
    Box slice(float from, float to, const glm::mat4& from_view) const;
};

/// False if no part of the box can be in the picture.
bool may_be_seen(const Box& box, const glm::mat4& clip_from_box);

}  // namespace gloam::render
