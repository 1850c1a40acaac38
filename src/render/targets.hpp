#pragma once

// The images that the renderer draws to.

#include "base/layer.hpp"
#include "render/mesh_pipelines.hpp"
#include "render/shadow_plan.hpp"

namespace gloam::render {

/// Those of the picture's size.
struct Targets {
    Targets(const gpu::Commands& commands, const MeshPipelines& pipelines, Extent picture_size, bool for_bake);

    Extent size;
    bool has_bake;
    gpu::Texture depth_buffer;
    std::vector<gpu::Texture> gbuffer;
    gpu::Texture lit;      ///< one sample
    gpu::Texture picture;  ///< their mean
    gpu::Texture depth;    ///< metres
    PerLayer<std::optional<gpu::Texture>> layers;
    gpu::Owned<VkFramebuffer> gbuffer_frame;
    gpu::Owned<VkFramebuffer> forward_frame;
};

struct ShadowAtlas {
    ShadowAtlas(const gpu::Commands& commands, const MeshPipelines& pipelines, Extent size);

    gpu::Texture image;
    gpu::Owned<VkFramebuffer> frame;
    std::vector<ShadowView> drawn;  ///< what it holds
};

/// An image that compute passes write and sample, in the general layout.
gpu::Texture work_image(const gpu::Commands& commands, std::string_view name, Extent size, VkFormat format,
                        VkImageUsageFlags more_usage = 0, const gpu::TextureOptions& options = {});

}  // namespace gloam::render
