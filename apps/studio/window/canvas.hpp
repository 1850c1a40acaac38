#pragma once

#include "host/local_services.hpp"
#include "render/raster.hpp"
#include "window/sprite.hpp"
#include "window/swapchain.hpp"

struct ImDrawData;

namespace gloam::studio {

/// Draws Dear ImGui's triangles into the window. The overlay's compute painter is made for a few tiles, and on a
/// processor it is too slow for a whole window.
class Canvas {
public:
    Canvas(OwnDevice& device, LocalServices& services, const Window& window);

    int bits() const { return swapchain_.bits(); }
    /// How many times the window has been painted.
    int paintings() const { return paintings_; }

    /// Does nothing if the window shows this already, unless it `is_damaged`. False if it must be tried again.
    bool paint(const ImDrawData& drawing, const Sprite& font, bool is_damaged);

private:
    void prepare(const gpu::Commands& commands, Sprite& sprite) const;
    void fit(const gpu::Commands& commands, Extent size);
    void bind_triangles(const gpu::Commands& commands, const ImDrawData& drawing);
    void draw(const gpu::Commands& commands, const ImDrawData& drawing, const Sprite& font);

    const gpu::Device& device_;
    render::RasterDevice raster_;
    Swapchain swapchain_;
    render::RenderPass pass_;
    gpu::Owned<VkDescriptorSetLayout> set_layout_;
    gpu::Owned<VkPipelineLayout> layout_;
    gpu::Owned<VkPipeline> shapes_;
    gpu::Owned<VkPipeline> pictures_;
    gpu::Owned<VkSampler> sampler_;
    render::SetPool sets_;
    std::optional<gpu::Texture> target_;
    gpu::Owned<VkFramebuffer> framebuffer_;
    std::optional<gpu::Buffer> triangles_;
    std::string shown_;  ///< the digest of the last drawing
    int paintings_ = 0;
};

}  // namespace gloam::studio
