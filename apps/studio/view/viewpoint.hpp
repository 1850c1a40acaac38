#pragma once

#include "scene/model.hpp"

namespace gloam::studio {

/// A camera in the user's hands, and the point that it circles.
struct Viewpoint {
    /// Its pivot is as far ahead as the middle of `bounds`, or a part of their size if it is inside them.
    Viewpoint(SceneCamera start, const Box& bounds);

    glm::vec3 position() const { return camera.world_from_camera[3]; }
    glm::vec3 forward() const { return -camera.world_from_camera[2]; }
    glm::vec3 pivot() const { return position() + reach * forward(); }

    /// Turns the view right and down by these degrees, on the spot.
    void turn(glm::vec2 degrees);
    /// The same, around the pivot.
    void orbit(glm::vec2 degrees);
    /// Moves what is at the pivot right and down by these fractions of the picture's height.
    void pan(glm::vec2 heights);
    /// Multiplies the distance to the pivot.
    void dolly(float factor);
    /// Moves by these metres: to its right, straight up, and backwards.
    void fly(glm::vec3 metres);
    /// Backs away from the box, or closes in, until it fills the view.
    void frame(const Box& box);

    SceneCamera camera;
    float reach = 1;  ///< metres to the pivot
};

}  // namespace gloam::studio
