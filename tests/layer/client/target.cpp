#include "layer/client/target.hpp"

#include <bit>

namespace gloam::client {

VkImageAspectFlags Target::aspects() const {
    if (format == VK_FORMAT_D24_UNORM_S8_UINT) return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    const bool is_depth = format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D32_SFLOAT;
    return is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

void Target::add_view(const gpu::Device& device) {
    view = gpu::make_view(device, image, format, {aspects(), 0, 1, 0, 1});
}

void Target::transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const {
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = client_work.access,
                                      .dstAccessMask = client_work.access,
                                      .oldLayout = from,
                                      .newLayout = to,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image,
                                      .subresourceRange = {aspects(), 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, client_work.stages, client_work.stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

Target make_target(const gpu::Device& device, VkExtent2D size, VkFormat format, VkImageUsageFlags usage,
                   VkSampleCountFlagBits samples, const Target* alias) {
    Target target{size, format, samples};
    target.own_image = device.make(vkCreateImage, vkDestroyImage,
                                   {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {size.width, size.height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = samples,
                                    .usage = usage});
    target.image = *target.own_image;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device.handle, target.image, &needs);
    const VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                      static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
    target.memory = alias != nullptr
                        ? alias->memory
                        : std::make_shared<Owned<VkDeviceMemory>>(device.make(vkAllocateMemory, vkFreeMemory, memory));
    check(vkBindImageMemory(device.handle, target.image, **target.memory, 0), "binding memory");
    target.add_view(device);
    return target;
}

}  // namespace gloam::client
