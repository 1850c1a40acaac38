#pragma once

#include "gpu/commands.hpp"
#include "present/screen_format.hpp"

namespace gloam::layer {

/// The encoding that `gloam run --encoding` or `--ungraded` asked for.
std::optional<Encoding> requested_encoding();

/// The swapchain to make, in place of the game's, to show `encoding`. Throws, with the reason, if there is none.
VkSwapchainCreateInfoKHR own_swapchain(VkSwapchainCreateInfoKHR game, const Encoding& encoding,
                                       std::span<const VkSurfaceFormatKHR> offered);

/// A swapchain in another format than the game asked for. The game draws into stand-ins for its images.
class OwnScreen {
public:
    OwnScreen(const gpu::Device& device, const VkSwapchainCreateInfoKHR& game, const ScreenFormat& format,
              std::vector<VkImage> images);

    const ScreenFormat& format() const { return format_; }
    gpu::ImageRef image(std::uint32_t index) const {
        return {images_[index], VK_NULL_HANDLE, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    }
    VkImage stand_in(std::uint32_t index) const { return *stand_ins_[index]; }

    /// Makes an image black and fit to present, for frames on which nothing can be converted yet.
    void clear(const gpu::Commands& commands, std::uint32_t index) const;

private:
    ScreenFormat format_;
    std::vector<VkImage> images_;
    std::vector<gpu::Owned<VkDeviceMemory>> memory_;
    std::vector<gpu::Owned<VkImage>> stand_ins_;
};

}  // namespace gloam::layer
