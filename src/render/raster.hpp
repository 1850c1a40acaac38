#pragma once

// The parts of Vulkan that drawing triangles adds to gpu/.

#include <span>

#include "gpu/kernel.hpp"

namespace gloam::render {

// clang-format off
#define GLOAM_RASTER_FUNCTIONS(F) \
    F(CmdBeginRenderPass) F(CmdBindIndexBuffer) F(CmdBindVertexBuffers) F(CmdClearAttachments) F(CmdCopyBuffer) \
    F(CmdDrawIndexed) F(CmdEndRenderPass) F(CmdSetScissor) F(CmdSetViewport) F(CreateFramebuffer) \
    F(CreateGraphicsPipelines) F(CreateRenderPass) F(DestroyFramebuffer) F(DestroyRenderPass) \
    F(CreateBufferView) F(DestroyBufferView)
// clang-format on

struct RasterDevice {
    explicit RasterDevice(const gpu::Device& device);

    const gpu::Device& core;
#define GLOAM_DECLARE(name) PFN_vk##name name = nullptr;
    GLOAM_RASTER_FUNCTIONS(GLOAM_DECLARE)
#undef GLOAM_DECLARE
};

inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

/// Draws to colour images and then a depth image, which are in the general layout before and after.
class RenderPass {
public:
    /// Unless it `keeps` what they hold, depth starts at 0 and the colours undefined.
    RenderPass(const RasterDevice& device, std::span<const VkFormat> colors, bool keeps, bool has_depth = true);

    VkRenderPass handle() const { return *pass_; }
    std::uint32_t color_count() const { return color_count_; }
    gpu::Owned<VkFramebuffer> framebuffer(std::span<const VkImageView> images, Extent size) const;
    /// After all earlier work. Later work waits for the end of the pass.
    void begin(const gpu::Commands& commands, VkFramebuffer framebuffer, Extent size) const;

private:
    const RasterDevice& device_;
    std::uint32_t color_count_;
    gpu::Owned<VkRenderPass> pass_;
};

void set_viewport(const RasterDevice& device, VkCommandBuffer commands, VkRect2D area);

struct PipelineRecipe {
    std::vector<std::uint32_t> vertex_code;
    std::vector<std::uint32_t> fragment_code;  ///< none draws only depth
    std::vector<VkVertexInputBindingDescription> vertex_buffers;
    std::vector<VkVertexInputAttributeDescription> attributes;
    VkCullModeFlags culled = VK_CULL_MODE_NONE;
    bool is_clockwise = false;
    float slope_bias = 0;  ///< pushes depth away by this many pixels' worth of its slope
    bool blends = false;   ///< over what is there, with premultiplied alpha, and leaving depth as it is
};

gpu::Owned<VkPipeline> make_pipeline(const RasterDevice& device, const RenderPass& pass, VkPipelineLayout layout,
                                     const PipelineRecipe& recipe);

struct Slot {
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    std::uint32_t count = 1;
};

/// For vertex and fragment shaders, with bindings from 0.
gpu::Owned<VkDescriptorSetLayout> make_set_layout(const gpu::Device& device, std::span<const Slot> slots);

/// Room for this many descriptor sets of the renderer, of any kind.
class SetPool {
public:
    SetPool(const gpu::Device& device, std::uint32_t sets);

    VkDescriptorSet allocate(VkDescriptorSetLayout layout) const;
    void reset() const;

private:
    const gpu::Device& device_;
    gpu::Owned<VkDescriptorPool> pool_;
};

void write_samplers(const gpu::Device& device, VkDescriptorSet set, std::uint32_t binding,
                    std::span<const VkDescriptorImageInfo> images);

}  // namespace gloam::render
