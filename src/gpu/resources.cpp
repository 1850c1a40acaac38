#include "gpu/resources.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gloam::gpu {
namespace {

std::byte* map(const Device& device, VkDeviceMemory memory) {
    void* data = nullptr;
    check(device.MapMemory(device.handle, memory, 0, VK_WHOLE_SIZE, 0, &data), "mapping memory");
    return static_cast<std::byte*>(data);
}

}  // namespace

Owned<VkDeviceMemory> allocate(const Device& device, const VkMemoryRequirements& requirements, MemoryUse use) {
    const VkMemoryPropertyFlags needed =
        use == MemoryUse::Device ? 0 : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryPropertyFlags preferred = needed;
    if (use == MemoryUse::Device) preferred |= VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (use == MemoryUse::Readback) preferred |= VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    for (const VkMemoryPropertyFlags flags : {preferred, needed}) {
        for (std::uint32_t type = 0; type < device.memory.memoryTypeCount; ++type) {
            const bool allowed = (requirements.memoryTypeBits >> type & 1) != 0;
            if (!allowed || (device.memory.memoryTypes[type].propertyFlags & flags) != flags) continue;
            return device.make(device.AllocateMemory, device.FreeMemory,
                               {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                .allocationSize = requirements.size,
                                .memoryTypeIndex = type});
        }
    }
    fail("the graphics device has no suitable kind of memory");
}

VkFormat to_vulkan(PixelFormat format) {
    switch (format) {
        case PixelFormat::R8: return VK_FORMAT_R8_UNORM;
        case PixelFormat::R16f: return VK_FORMAT_R16_SFLOAT;
        case PixelFormat::R32f: return VK_FORMAT_R32_SFLOAT;
        case PixelFormat::Rg16f: return VK_FORMAT_R16G16_SFLOAT;
        case PixelFormat::Rg32f: return VK_FORMAT_R32G32_SFLOAT;
        case PixelFormat::Rgba8: return VK_FORMAT_R8G8B8A8_UNORM;
        case PixelFormat::Rgba16: return VK_FORMAT_R16G16B16A16_UNORM;
        case PixelFormat::Rgba16f: return VK_FORMAT_R16G16B16A16_SFLOAT;
        case PixelFormat::Rgba32f: return VK_FORMAT_R32G32B32A32_SFLOAT;
    }
    return VK_FORMAT_UNDEFINED;
}

Buffer::Buffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage, MemoryUse use)
    : buffer_(device.make(device.CreateBuffer, device.DestroyBuffer,
                          {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage})) {
    VkMemoryRequirements requirements;
    device.GetBufferMemoryRequirements(device.handle, *buffer_, &requirements);
    memory_ = allocate(device, requirements, use);
    check(device.BindBufferMemory(device.handle, *buffer_, *memory_, 0), "binding memory");
    if (use != MemoryUse::Device) mapped_ = {map(device, *memory_), bytes};
}

Buffer::Buffer(const Device& device, std::span<const std::byte> contents)
    : Buffer(device, contents.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MemoryUse::Upload) {
    std::ranges::copy(contents, mapped_.begin());
}

Owned<VkSampler> make_sampler(const Device& device, VkFilter filter, bool repeats) {
    const VkSamplerAddressMode edge = repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    return device.make(device.CreateSampler, device.DestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = filter,
                        .minFilter = filter,
                        .addressModeU = edge,
                        .addressModeV = edge,
                        .addressModeW = edge,
                        .maxLod = filter == VK_FILTER_NEAREST ? VK_LOD_CLAMP_NONE : 0});
}

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format, VkImageSubresourceRange range,
                             VkImageViewType shape) {
    return device.make(device.CreateImageView, device.DestroyImageView,
                       {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                        .image = image,
                        .viewType = shape,
                        .format = format,
                        .subresourceRange = range});
}

Texture::Texture(const Device& device, Extent size, VkFormat format, VkImageUsageFlags usage,
                 const TextureOptions& options)
    : size_(size),
      format_(format),
      shape_(options.shape),
      depth_(shape_ == VK_IMAGE_VIEW_TYPE_3D ? options.slices : 1),
      range_{options.aspect, 0, static_cast<std::uint32_t>(options.levels), 0, options.slices / depth_} {
    const auto family_count = static_cast<std::uint32_t>(options.queue_families.size());
    image_ = device.make(
        device.CreateImage, device.DestroyImage,
        {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
         .flags = shape_ == VK_IMAGE_VIEW_TYPE_CUBE ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
         .imageType = shape_ == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
         .format = format,
         .extent = {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), depth_},
         .mipLevels = range_.levelCount,
         .arrayLayers = range_.layerCount,
         .samples = options.samples,
         .tiling = options.is_mapped ? VK_IMAGE_TILING_LINEAR : VK_IMAGE_TILING_OPTIMAL,
         .usage = usage,
         .sharingMode = family_count > 1 ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
         .queueFamilyIndexCount = family_count,
         .pQueueFamilyIndices = options.queue_families.data()});
    if (options.borrows_memory) return;
    memory_ = allocate(device, requirements(device), options.is_mapped ? MemoryUse::Readback : MemoryUse::Device);
    bind(device, *memory_, 0);
    if (!options.is_mapped) return;
    const VkImageSubresource whole{options.aspect, 0, 0};
    VkSubresourceLayout layout;
    device.GetImageSubresourceLayout(device.handle, *image_, &whole, &layout);
    mapped_ = {map(device, *memory_) + layout.offset, static_cast<std::size_t>(layout.rowPitch)};
}

VkMemoryRequirements Texture::requirements(const Device& device) const {
    VkMemoryRequirements needed;
    device.GetImageMemoryRequirements(device.handle, *image_, &needed);
    return needed;
}

void Texture::bind(const Device& device, VkDeviceMemory memory, VkDeviceSize offset) {
    check(device.BindImageMemory(device.handle, *image_, memory, offset), "binding memory");
    views_.push_back(make_view(device, *image_, format_, range_, shape_));
    for (std::uint32_t level = 0; range_.levelCount > 1 && level < range_.levelCount; ++level) {
        views_.push_back(
            make_view(device, *image_, format_, {VK_IMAGE_ASPECT_COLOR_BIT, level, 1, 0, range_.layerCount}, shape_));
    }
}

}  // namespace gloam::gpu
