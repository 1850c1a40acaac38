#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>

#include "graph/frame_format.hpp"

namespace gloam::layer {

/// A swapchain's pixels, and the way that we write them.
struct ScreenFormat {
    Extent size;
    ColorFormat color;
    VkFormat raw = VK_FORMAT_UNDEFINED;     ///< the same bits, read without sRGB decoding
    VkFormat canvas = VK_FORMAT_UNDEFINED;  ///< what shaders write; `raw` unless that cannot be storage
    bool is_direct = false;                 ///< shaders read and write the swapchain's images themselves

    /// What the swapchain needs for this.
    VkImageUsageFlags usage() const;
};

/// Throws, with the reason, if looks cannot be shown on such a swapchain.
ScreenFormat screen_format(const VkSwapchainCreateInfoKHR& info, VkImageUsageFlags supported,
                           const std::function<bool(VkFormat)>& can_store);

bool has_ten_bits(VkFormat format);

/// Pixels read back in a `raw` or `canvas` format, as RGBA. Ten bits become sixteen.
Image unpack(std::span<const std::byte> bytes, Extent size, VkFormat format);

}  // namespace gloam::layer
