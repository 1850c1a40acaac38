#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace gloam::layer {

/// The few settings that tell what a draw is for.
struct DrawState {
    VkViewport viewport{};
    VkCompareOp depth_compare = VK_COMPARE_OP_ALWAYS;
    bool depth_test = false;
    bool depth_write = false;
    bool blend = false;

    bool is_depth_tested() const {
        return depth_test && depth_compare != VK_COMPARE_OP_ALWAYS && depth_compare != VK_COMPARE_OP_NEVER;
    }
};

/// What a graphics pipeline fixes of a DrawState. The rest comes from the command buffer.
struct PipelineState {
    enum Field : std::uint8_t { Viewport = 1, DepthCompare = 2, DepthTest = 4, DepthWrite = 8, Blend = 16 };

    DrawState values;
    std::uint8_t fixed = 0;

    DrawState over(const DrawState& dynamic) const {
        return {(fixed & Viewport) != 0 ? values.viewport : dynamic.viewport,
                (fixed & DepthCompare) != 0 ? values.depth_compare : dynamic.depth_compare,
                (fixed & DepthTest) != 0 ? values.depth_test : dynamic.depth_test,
                (fixed & DepthWrite) != 0 ? values.depth_write : dynamic.depth_write,
                (fixed & Blend) != 0 ? values.blend : dynamic.blend};
    }
};

}  // namespace gloam::layer
