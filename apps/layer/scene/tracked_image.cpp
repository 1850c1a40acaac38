#include "scene/tracked_image.hpp"

#include "report.hpp"
#include "scene/game_device.hpp"

namespace gloam::layer {
namespace {

VkImageAspectFlags main_aspect(VkFormat format) {
    return depth_format_name(format).empty() ? VK_IMAGE_ASPECT_COLOR_BIT : VK_IMAGE_ASPECT_DEPTH_BIT;
}

}  // namespace

std::string_view depth_format_name(VkFormat format) {
    switch (format) {
        case VK_FORMAT_D16_UNORM: return "D16";
        case VK_FORMAT_X8_D24_UNORM_PACK32: return "D24";
        case VK_FORMAT_D32_SFLOAT: return "D32";
        case VK_FORMAT_D16_UNORM_S8_UINT: return "D16S8";
        case VK_FORMAT_D24_UNORM_S8_UINT: return "D24S8";
        case VK_FORMAT_D32_SFLOAT_S8_UINT: return "D32S8";
        default: return "";
    }
}

VkImageAspectFlags barrier_aspects(const GameDevice& device, VkFormat format) {
    const bool with_stencil = depth_format_name(format).ends_with("S8") && !device.has_separate_stencil_layouts;
    return main_aspect(format) | (with_stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

std::shared_ptr<TrackedImage::Copy> TrackedImage::copy() const {
    const std::lock_guard lock(mutex_);
    return copy_;
}

bool TrackedImage::prepare_copy(const GameDevice& device) {
    const std::lock_guard lock(mutex_);
    if (copy_ || !can_copy) return can_copy;
    can_copy = guarded([&] {
        const VkImageUsageFlags usage =
            VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
        copy_ = std::make_shared<Copy>(
            Copy{{device.gpu,
                  size,
                  format,
                  usage,
                  {.samples = samples, .aspect = main_aspect(format), .queue_families = device.families}}});
    });
    return can_copy;
}

void TrackedImage::record_copy(const GameDevice& device, VkCommandBuffer commands, VkImageLayout layout,
                               std::uint32_t layer) const {
    gpu::Commands{device.gpu, commands}.copy(
        {handle, VK_NULL_HANDLE, layout}, copy()->texture.ref(), size,
        {.aspect = main_aspect(format), .barrier_aspects = barrier_aspects(device, format), .source_layer = layer});
}

VkCommandBuffer TrackedImage::copy_commands(const GameDevice& device, std::uint32_t family, VkImageLayout layout,
                                            std::uint32_t layer) {
    const std::lock_guard lock(mutex_);
    const auto key = std::tuple(family, layout, layer);
    if (const auto known = copy_->commands.find(key); known != copy_->commands.end()) return known->second;
    if (!copy_->pools.contains(family)) copy_->pools.emplace(family, device.make_command_pool(family));

    const gpu::Commands commands{device.gpu, device.allocate_commands(*copy_->pools[family])};
    commands.begin(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    record_copy(device, commands.handle, layout, layer);
    commands.end();
    return copy_->commands[key] = commands.handle;
}

void TrackedImage::destroy() {
    const std::lock_guard lock(mutex_);
    is_destroyed = true;
    can_copy = false;
    copy_.reset();
}

}  // namespace gloam::layer
