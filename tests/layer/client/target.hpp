#pragma once

#include "layer/client/context.hpp"

namespace gloam::client {

/// Everything that the client does. Compute is left out, so that its barriers do not stand in for gloam's.
inline constexpr gpu::Scope client_work{
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
        VK_PIPELINE_STAGE_TRANSFER_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT |
        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT |
        VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};

/// An image to draw into.
struct Target {
    VkExtent2D size{};
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImage image = VK_NULL_HANDLE;
    // A swapchain's image has neither of the first two.
    std::shared_ptr<Owned<VkDeviceMemory>> memory;
    Owned<VkImage> own_image;
    Owned<VkImageView> view;

    VkImageAspectFlags aspects() const;
    void add_view(const gpu::Device& device);
    void transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const;
};

/// With `alias`, the image lives in that one's memory, and must not need more of it.
Target make_target(const gpu::Device& device, VkExtent2D size, VkFormat format, VkImageUsageFlags usage,
                   VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT, const Target* alias = nullptr);

}  // namespace gloam::client
