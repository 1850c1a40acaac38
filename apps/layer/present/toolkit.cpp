#include "present/toolkit.hpp"

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "ui/painter.hpp"

namespace gloam {
std::span<const EmbeddedFile> layer_shaders();
}

namespace gloam::layer {
namespace {

constexpr VkDescriptorType sampled = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr VkDescriptorType written = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
constexpr VkDescriptorType buffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

std::string_view source(std::string_view name) {
    return find_embedded(layer_shaders(), name).text;
}

std::array<gpu::Kernel, 2> depth_kernels(const gpu::Device& device, gpu::Services& services, std::string_view name,
                                         VkDescriptorType last) {
    const auto kernel = [&](std::string_view sampler) {
        const std::string glsl =
            fmt::format("#version 450\n#define DEPTH_SAMPLER {}\n{}{}{}", sampler,
                        find_embedded(color_shaders(), "depth.glsl").text, source("depth_common.glsl"), source(name));
        return gpu::Kernel(device, services, glsl, {sampled, buffer, last}, sizeof(DepthConstants));
    };
    return {kernel("sampler2D"), kernel("sampler2DMS")};
}

}  // namespace

Toolkit::Toolkit(const gpu::Device& device, gpu::Services& services)
    : resolve_depth(depth_kernels(device, services, "depth_resolve.glsl", written)),
      orient_depth(depth_kernels(device, services, "depth_orient.glsl", sampled)),
      hud(device, services, fmt::format("#version 450\n{}", source("hud.glsl")), {sampled, sampled, written, buffer},
          sizeof(HudConstants)),
      convert(device, services, fmt::format("#version 450\n{}", source("convert.glsl")), {sampled, written},
              sizeof(ConvertConstants)),
      paint(ui::Painter::compile(device, services)) {}

}  // namespace gloam::layer
