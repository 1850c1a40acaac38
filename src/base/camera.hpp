#pragma once

#include <glm/mat4x4.hpp>

namespace gloam {

/// A perspective camera that looks along -Z with +Y up, as in glTF.
struct Camera {
    float vertical_fov = 60;  ///< degrees
    float near = 0.1f;        ///< metres; only raw depth needs it
    float far = 1000;         ///< metres; depth at or beyond it is sky
    glm::mat4 view_from_world{1};
};

}  // namespace gloam
