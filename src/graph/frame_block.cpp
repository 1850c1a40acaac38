#include "graph/frame_block.hpp"

#include <glm/trigonometric.hpp>

namespace gloam {

FrameBlock::FrameBlock(const FrameState& state, Extent frame_size, Extent screen)
    : view_from_world(state.camera.view_from_world),
      size(frame_size),
      focal_length(0.5f * frame_size.height / glm::tan(glm::radians(state.camera.vertical_fov) / 2)),
      near(state.camera.near),
      far(state.camera.far),
      time(static_cast<float>(state.time)),
      delta(state.delta),
      settle(state.settle ? 1 : 0) {
    const auto stretch =
        static_cast<float>(static_cast<double>(screen.width) * size.height / screen.height / size.width);
    view_from_pixel =
        glm::vec4(stretch, -1, 0.5f * stretch * (1 - size.width), 0.5f * (size.height - 1)) / focal_length;
}

}  // namespace gloam
