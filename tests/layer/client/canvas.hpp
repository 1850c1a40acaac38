#pragma once

#include <functional>

#include "layer/client/pipelines.hpp"
#include "layer/client/target.hpp"

namespace gloam::client {

struct Attachment {
    const Target* target = nullptr;
    VkImageLayout after = VK_IMAGE_LAYOUT_UNDEFINED;   ///< undefined: not stored
    VkImageLayout before = VK_IMAGE_LAYOUT_UNDEFINED;  ///< undefined: cleared
};

struct Pass {
    Attachment color;
    Attachment depth;
    Attachment resolve;
    bool reversed = false;
};

/// Records passes and their draws, with render passes or dynamic rendering, inline or in secondary buffers.
class Canvas {
public:
    Canvas(const gpu::Device& device, const Options& options);

    /// Lets go of everything that names a target.
    void forget_targets() { framebuffers_.clear(); }
    void set_texture(const Target& target) { pipelines_.set_texture(*target.view); }

    /// `secondary` gives a command buffer for the draws where the options ask for that.
    void start(VkCommandBuffer primary, std::function<VkCommandBuffer()> secondary);
    void pass(const Pass& pass, const std::function<void()>& draws);

    // Inside `draws`. The viewport starts as the whole target.
    void viewport(VkExtent2D size, bool negative);
    void style(Style style);
    void draw(const Shape& shape);
    void clear_depth();

private:
    VkRenderPass render_pass(const std::vector<Attachment>& attachments);
    void begin_classic(const std::vector<Attachment>& attachments);
    void begin_dynamic(const Pass& pass);
    void begin_secondary();
    VkClearValue clear_value(const Target& target) const;

    const gpu::Device& device_;
    const bool is_dynamic_;
    const bool uses_secondary_;
    // Games call these through the device's table, and so does the benchmark.
    const PFN_vkCmdDraw draw_;
    std::map<std::vector<int>, Owned<VkRenderPass>> passes_;
    std::map<std::pair<VkRenderPass, std::vector<VkImageView>>, Owned<VkFramebuffer>> framebuffers_;
    Pipelines pipelines_;

    VkCommandBuffer primary_ = nullptr;
    std::function<VkCommandBuffer()> secondary_;
    VkCommandBuffer commands_ = nullptr;  ///< where draws go
    PipelineKey key_;
    VkRect2D area_{};
};

}  // namespace gloam::client
