#pragma once

#include "studio.hpp"

namespace gloam::studio {

/// Marks a level's items in the picture, and lets the user drag them: freely, or along an axis.
class Gizmo {
public:
    void draw(Studio& studio, const Projection& projection);

private:
    /// Moves the point at `key` while the last item is dragged; along `axis` unless that is zero.
    void drag(Studio& studio, const Projection& projection, Effect& item, const char* key, glm::vec3 axis = {});
    void draw_arrows(Studio& studio, const Projection& projection, Effect& item);

    glm::vec3 start_{0};  ///< of the point that is being dragged
};

}  // namespace gloam::studio
