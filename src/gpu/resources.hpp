#pragma once

#include "gpu/device.hpp"

namespace gloam::gpu {

VkFormat to_vulkan(PixelFormat format);

enum class MemoryUse { Device, Upload, Readback };

Owned<VkDeviceMemory> allocate(const Device& device, const VkMemoryRequirements& requirements, MemoryUse use);

class Buffer {
public:
    Buffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage, MemoryUse use);
    /// A buffer to copy from, holding `contents`.
    Buffer(const Device& device, std::span<const std::byte> contents);

    VkBuffer handle() const { return *buffer_; }
    /// Coherent memory; empty for MemoryUse::Device.
    std::span<std::byte> mapped() const { return mapped_; }

private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    std::span<std::byte> mapped_;
};

/// An image that belongs to someone else.
struct ImageRef {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
};

struct TextureOptions {
    int levels = 1;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;  ///< of its view
    std::span<const std::uint32_t> queue_families;          ///< if several use it
    bool borrows_memory = false;                            ///< it is unusable until bind() gives it some
    VkImageViewType shape = VK_IMAGE_VIEW_TYPE_2D;
    int slices = 1;          ///< the layers of an array, the six faces of a cube, or the depth of a volume
    bool is_mapped = false;  ///< its rows are in order, in coherent memory
};

struct MappedRows {
    std::byte* first = nullptr;
    std::size_t stride = 0;  ///< bytes
};

/// An image that stays in the general layout.
class Texture {
public:
    Texture(const Device& device, Extent size, VkFormat format, VkImageUsageFlags usage,
            const TextureOptions& options = {});

    VkMemoryRequirements requirements(const Device& device) const;
    void bind(const Device& device, VkDeviceMemory memory, VkDeviceSize offset);

    Extent size() const { return size_; }
    /// Its depth if it is a volume, and otherwise 1.
    std::uint32_t depth() const { return depth_; }
    const VkImageSubresourceRange& range() const { return range_; }
    ImageRef ref() const { return {*image_, *views_.front()}; }
    /// Null unless it `is_mapped`.
    MappedRows mapped() const { return mapped_; }
    /// A view of one level alone, as writing needs.
    VkImageView level_view(int level) const { return *views_[views_.size() == 1 ? 0 : level + 1]; }

private:
    Extent size_;
    VkFormat format_;
    VkImageViewType shape_;
    std::uint32_t depth_;
    VkImageSubresourceRange range_;
    Owned<VkDeviceMemory> memory_;
    MappedRows mapped_;
    Owned<VkImage> image_;
    std::vector<Owned<VkImageView>> views_;  ///< all levels, and then each by itself if there are several
};

/// Clamps to the edge unless it `repeats`. Only a nearest one reaches beyond the first level.
Owned<VkSampler> make_sampler(const Device& device, VkFilter filter, bool repeats = false);

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format, VkImageSubresourceRange range,
                             VkImageViewType shape = VK_IMAGE_VIEW_TYPE_2D);

}  // namespace gloam::gpu
