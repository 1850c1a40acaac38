#pragma once

#include "present/frame_slot.hpp"
#include "session/game.hpp"

namespace gloam::layer {

struct ScreenshotSource {
    gpu::ImageRef color;
    VkFormat format = VK_FORMAT_UNDEFINED;
    Extent size;
    Encoding encoding;
    gpu::ImageRef depth;  ///< R32f, or empty
};

/// Records the read-back. Once the frame has finished, the worker has `gloam run` write a file of this type.
void take_screenshot(FrameSlot& slot, Game& game, const ScreenshotSource& source, const std::string& extension);

}  // namespace gloam::layer
