#pragma once

#include "scene/model.hpp"

namespace gloam::studio {

/// A rectangle of the window.
struct Area {
    glm::vec2 corner{0};
    glm::vec2 size{1};

    glm::vec2 at(glm::vec2 fraction) const { return corner + fraction * size; }
    glm::vec2 fraction_of(glm::vec2 point) const { return (point - corner) / size; }
    bool contains(glm::vec2 point) const { return glm::clamp(point, corner, corner + size) == point; }
};

/// Its direction is one metre long along the camera's axis, so distances along it are depths.
struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};

    glm::vec3 at(float depth) const { return origin + depth * direction; }
    /// Where it meets the plane through `point`, if that is ahead.
    std::optional<glm::vec3> on_plane(glm::vec3 point, glm::vec3 normal) const;
};

/// Between the world and the window, for a camera's picture that lies in `picture`.
struct Projection {
    SceneCamera camera;
    Area picture;

    Ray ray_through(glm::vec2 point) const;
    /// Nothing if it is behind the camera.
    std::optional<glm::vec2> place_of(glm::vec3 world) const;
    /// The part of a line that is ahead of the camera.
    std::optional<std::array<glm::vec2, 2>> line(glm::vec3 from, glm::vec3 to) const;

    float depth_of(glm::vec3 world) const;
    /// The metres that one unit of the window covers at this depth.
    float scale_at(float depth) const;
};

/// How a picture lies in the viewport.
struct Zoom {
    float scale = 0;         ///< of the window's units for each pixel; 0 fits the picture in
    glm::vec2 center{0.5f};  ///< the fraction of the picture that is in the middle

    Area place(glm::vec2 pixels, const Area& viewport) const;
    /// Keeps what is at `fixed` there.
    void magnify(float factor, glm::vec2 fixed, glm::vec2 pixels, const Area& viewport);
    void pan(glm::vec2 offset, glm::vec2 pixels, const Area& viewport);
};

}  // namespace gloam::studio
