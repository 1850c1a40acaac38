#include "render/targets.hpp"

#include "gpu/names.hpp"

namespace gloam::render {
namespace {

gpu::Texture sampled_image(const gpu::Commands& commands, std::string_view name, Extent size, VkFormat format,
                           VkImageUsageFlags usage, const gpu::TextureOptions& options = {}) {
    gpu::Texture image(commands.device, size, format, usage | VK_IMAGE_USAGE_SAMPLED_BIT, options);
    gpu::set_name(commands.device, image, name);
    commands.initialize(image);
    return image;
}

gpu::Texture depth_image(const gpu::Commands& commands, std::string_view name, Extent size) {
    return sampled_image(commands, name, size, depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                         {.aspect = VK_IMAGE_ASPECT_DEPTH_BIT});
}

}  // namespace

gpu::Texture work_image(const gpu::Commands& commands, std::string_view name, Extent size, VkFormat format,
                        VkImageUsageFlags more_usage, const gpu::TextureOptions& options) {
    return sampled_image(commands, name, size, format,
                         more_usage | VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, options);
}

Targets::Targets(const gpu::Commands& commands, const MeshPipelines& pipelines, Extent picture_size, bool for_bake)
    : size(picture_size),
      has_bake(for_bake),
      depth_buffer(depth_image(commands, "depth buffer", size)),
      lit(work_image(commands, "lit sample", size, picture_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)),
      picture(work_image(commands, "averaged picture", size, picture_format)),
      depth(work_image(commands, "depth in metres", size, VK_FORMAT_R32_SFLOAT)) {
    for (const Layer layer : all_layers) layers[layer] = work_image(commands, layer_name(layer), size, picture_format);
    std::vector<VkImageView> views;
    for (const VkFormat format : gbuffer_formats(has_bake))
        views.push_back(gbuffer
                            .emplace_back(sampled_image(commands, "G-buffer " + std::to_string(views.size()), size,
                                                        format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT))
                            .ref()
                            .view);
    views.push_back(depth_buffer.ref().view);
    gbuffer_frame = pipelines.pass(MeshPass::Gbuffer, has_bake).framebuffer(views, size);
    forward_frame =
        pipelines.pass(MeshPass::Forward, has_bake).framebuffer(std::array{lit.ref().view, views.back()}, size);
}

ShadowAtlas::ShadowAtlas(const gpu::Commands& commands, const MeshPipelines& pipelines, Extent size)
    : image(depth_image(commands, "shadow atlas", size)),
      frame(pipelines.pass(MeshPass::Shadow, false).framebuffer(std::array{image.ref().view}, size)) {}

}  // namespace gloam::render
