#pragma once

#include "panels/gizmo.hpp"
#include "window/sprite.hpp"

namespace gloam::studio {

/// The picture, with the wipe and the reference photograph, and all that the mouse does in it.
class Viewport {
public:
    /// It fills the current ImGui window.
    void draw(Studio& studio);

    /// Whether held keys are moving the camera.
    bool is_flying() const { return is_flying_; }

private:
    void draw_picture(const Studio& studio, const Area& viewport, const Area& picture);
    void drag_wipe(const Area& viewport);
    void draw_reference(Studio& studio, const Area& half);
    void follow_mouse(Studio& studio, const Area& viewport, const Projection& projection);
    void fly(Viewer& viewer);

    Sprite after_;
    Sprite before_;
    Sprite reference_;
    Gizmo gizmo_;
    float wipe_ = 0.5f;  ///< a fraction of the viewport
    glm::vec2 reference_point_{0.5f};
    Extent probed_size_;  ///< of the picture that the probe's pixel is in
    bool is_flying_ = false;
    bool is_in_shortcut_ = false;  ///< the S of Ctrl+S may be let go after the Ctrl
};

}  // namespace gloam::studio
