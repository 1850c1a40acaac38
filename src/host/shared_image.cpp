#include "host/shared_image.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gloam {
namespace {

gpu::Texture shared_texture(const OwnDevice& device, Extent size, PixelFormat format, bool is_input,
                            const DeviceProfile& profile) {
    VkFormatProperties support;
    GLOAM_VULKAN(device.instance(), vkGetPhysicalDeviceFormatProperties)
    (device.info().handle, gpu::to_vulkan(format), &support);
    const bool is_mapped = profile.is_processor && support.linearTilingFeatures == support.optimalTilingFeatures;
    const VkImageUsageFlags usage = is_input ? VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT
                                             : VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    return {device.device(), size, gpu::to_vulkan(format), usage, {.is_mapped = is_mapped}};
}

}  // namespace

SharedImage::SharedImage(OwnDevice& device, Extent size, PixelFormat format, Direction direction,
                         const DeviceProfile& profile)
    : format_(format), texture_(shared_texture(device, size, format, direction == Direction::ToDevice, profile)) {
    const bool is_input = direction == Direction::ToDevice;
    if (texture_.mapped().first == nullptr) {
        staging_.emplace(device.device(), size.area() * traits(format).pixel_bytes(),
                         is_input ? VK_BUFFER_USAGE_TRANSFER_SRC_BIT : VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                         is_input ? gpu::MemoryUse::Upload : gpu::MemoryUse::Readback);
    }
    if (!staging_ || !is_input) device.run([&](const gpu::Commands& commands) { commands.initialize(texture_); });
}

gpu::MappedRows SharedImage::rows() const {
    if (!staging_) return texture_.mapped();
    return {staging_->mapped().data(), staging_->mapped().size() / size().height};
}

void SharedImage::upload(const gpu::Commands& commands, const Image& image) const {
    if (image.size() != size() || image.format() != format_) fail("an image of the frame has the wrong size or format");
    const auto [first, stride] = rows();
    for (int y = 0; y < size().height; ++y) std::ranges::copy(image.row(y), first + y * stride);
    if (staging_) commands.upload(*staging_, texture_);
}

void SharedImage::download(const gpu::Commands& commands) const {
    staging_ ? commands.download(ref(), size(), *staging_) : commands.barrier(gpu::compute_work, gpu::host_reads);
}

Image SharedImage::downloaded(Image spare) const {
    Image image = spare.size() == size() && spare.format() == format_ ? std::move(spare) : Image(size(), format_);
    const auto [first, stride] = rows();
    for (int y = 0; y < size().height; ++y) std::copy_n(first + y * stride, image.row_bytes(), image.row(y).begin());
    return image;
}

}  // namespace gloam
