#pragma once

#include <cstdint>

#include "base/camera.hpp"
#include "base/image.hpp"

namespace gloam {

/// What changes from frame to frame, besides the images.
struct FrameState {
    Camera camera;
    double time = 0;     ///< seconds
    float delta = 0;     ///< seconds since the frame before
    bool settle = true;  ///< forget earlier frames, as for a still or after a cut
};

/// `frame` of frame_block.glsl.
struct FrameBlock {
    /// The frame is stretched over `screen`.
    FrameBlock(const FrameState& state, Extent frame_size, Extent screen);

    glm::mat4 view_from_world;
    glm::vec4 view_from_pixel;
    Extent size;
    float focal_length;
    float near;
    float far;
    float time;
    float delta;
    std::uint32_t settle;
};

}  // namespace gloam
