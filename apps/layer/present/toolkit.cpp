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

std::string with_recoding(std::string_view name) {
    return fmt::format("#version 450\n{}{}{}", find_embedded(color_shaders(), "transfer.glsl").text,
                       source("recode.glsl"), source(name));
}

gpu::Constants transfers(Transfer game, Transfer screen) {
    return {{0, static_cast<std::uint32_t>(game)}, {1, static_cast<std::uint32_t>(screen)}};
}

}  // namespace

Toolkit::Toolkit(const gpu::Device& device, gpu::Services& services, Transfer game, Transfer screen)
    : resolve_depth(depth_kernels(device, services, "depth_resolve.glsl", written)),
      orient_depth(depth_kernels(device, services, "depth_orient.glsl", sampled)),
      hud(device, services, with_recoding("hud.glsl"), {sampled, sampled, written, buffer}, sizeof(HudConstants),
          transfers(game, screen)),
      convert(device, services, with_recoding("convert.glsl"), {sampled, written}, sizeof(ConvertConstants),
              transfers(game, screen)),
      paint(ui::Painter::compile(device, services)) {}

}  // namespace gloam::layer
