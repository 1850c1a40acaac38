#include "gpu/commands.hpp"

namespace gloam::gpu {
namespace {

constexpr VkImageSubresourceLayers first_level{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
constexpr VkImageLayout copied_from = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout copied_to = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

VkExtent3D to_vulkan(Extent size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
}

}  // namespace

VkCommandBuffer allocate_command_buffer(const Device& device, VkCommandPool pool) {
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    check(device.AllocateCommandBuffers(device.handle, &info, &commands), "allocating a command buffer");
    return commands;
}

void Commands::begin(VkCommandBufferUsageFlags usage) const {
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr, usage};
    check(device.BeginCommandBuffer(handle, &info), "recording commands");
}

void Commands::end() const {
    check(device.EndCommandBuffer(handle), "recording commands");
}

void Commands::barrier(Scope before, Scope after) const {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, before.access, after.access};
    device.CmdPipelineBarrier(handle, before.stages, after.stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

void Commands::transition(VkImage image, VkImageLayout from, VkImageLayout to, VkImageAspectFlags aspect) const {
    transition(image, from, to, {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1});
}

void Commands::transition(VkImage image, VkImageLayout from, VkImageLayout to,
                          const VkImageSubresourceRange& range) const {
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = all_work.access,
                                      .dstAccessMask = all_work.access,
                                      .oldLayout = from,
                                      .newLayout = to,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image,
                                      .subresourceRange = range};
    device.CmdPipelineBarrier(handle, all_work.stages, all_work.stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

void Commands::initialize(const Texture& texture) const {
    transition(texture.ref().image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL, texture.range());
}

void Commands::take_over_memory(const Texture& texture) const {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, compute_work.access, compute_work.access};
    // Leaving the undefined layout lets the driver reset what it knows of the memory, such as its compression.
    const VkImageMemoryBarrier change{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = compute_work.access,
        .dstAccessMask = compute_work.access,
        .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = texture.ref().image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
    device.CmdPipelineBarrier(handle, compute_work.stages, compute_work.stages, 0, 1, &memory, 0, nullptr, 1, &change);
}

void Commands::upload(const Buffer& from, const Texture& to, std::span<const VkDeviceSize> level_offsets) const {
    transition(to.ref().image, VK_IMAGE_LAYOUT_UNDEFINED, copied_to, to.range());
    for (std::uint32_t level = 0; level <= level_offsets.size(); ++level) {
        const auto halved = [&](std::uint32_t side) { return std::max(side >> level, 1u); };
        const VkBufferImageCopy region{
            .bufferOffset = level > 0 ? level_offsets[level - 1] : 0,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, to.range().layerCount},
            .imageExtent = {halved(to.size().width), halved(to.size().height), halved(to.depth())}};
        device.CmdCopyBufferToImage(handle, from.handle(), to.ref().image, copied_to, 1, &region);
    }
    transition(to.ref().image, copied_to, VK_IMAGE_LAYOUT_GENERAL, to.range());
}

void Commands::download(ImageRef from, Extent size, const Buffer& to) const {
    transition(from.image, from.layout, copied_from);
    const VkBufferImageCopy region{.imageSubresource = first_level, .imageExtent = to_vulkan(size)};
    device.CmdCopyImageToBuffer(handle, from.image, copied_from, to.handle(), 1, &region);
    transition(from.image, copied_from, from.layout);
    barrier(transfer_work, host_reads);
}

void Commands::copy(ImageRef from, ImageRef to, Extent size, const CopyOptions& options) const {
    const VkImageSubresourceRange range{options.barrier_aspects, 0, 1, options.source_layer, 1};
    const VkImageSubresourceLayers read{options.aspect, 0, options.source_layer, 1};
    const VkImageSubresourceLayers written{options.aspect, 0, 0, 1};
    transition(from.image, from.layout, copied_from, range);
    transition(to.image, options.keep_rest ? to.layout : VK_IMAGE_LAYOUT_UNDEFINED, copied_to, options.barrier_aspects);
    const VkImageCopy region{.srcSubresource = read, .dstSubresource = written, .extent = to_vulkan(size)};
    device.CmdCopyImage(handle, from.image, copied_from, to.image, copied_to, 1, &region);
    transition(from.image, copied_from, from.layout, range);
    transition(to.image, copied_to, to.layout, options.barrier_aspects);
}

}  // namespace gloam::gpu
