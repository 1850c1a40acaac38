#pragma once

#include "render/frame_plan.hpp"

namespace gloam::render {

/// A frame's plan on the device: the first bindings of scene_data.glsl.
class PlanBuffers {
public:
    static constexpr std::size_t count = 6;

    explicit PlanBuffers(const RasterDevice& raster) : raster_(raster) {}

    /// Records the copies. The frame before must have finished.
    void fill(const gpu::Commands& commands, const FramePlan& plan, Extent atlas);
    void bind(VkDescriptorSet set) const;

private:
    struct Buffer {
        gpu::Buffer staging;
        gpu::Buffer contents;
        gpu::Owned<VkBufferView> texels;
    };

    Buffer make_buffer(std::size_t bytes, VkDescriptorType type) const;

    const RasterDevice& raster_;
    std::array<std::optional<Buffer>, count> buffers_;
};

}  // namespace gloam::render
