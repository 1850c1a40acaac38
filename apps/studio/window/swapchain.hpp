#pragma once

#include "host/own_device.hpp"
#include "window/window.hpp"

namespace gloam::studio {

/// The window's images. It shows numbers as they are given, with 10 bits where the screen has them.
class Swapchain {
public:
    Swapchain(OwnDevice& device, const Window& window);
    ~Swapchain();
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;

    VkFormat format() const { return format_; }
    int bits() const;

    /// Gives `draw` an image to copy to, with its size, and shows the result. False if the window has changed so that
    /// nothing was shown, and it is worth another try.
    bool present(Extent size, const std::function<void(const gpu::Commands&, gpu::ImageRef, Extent)>& draw);

private:
    void rebuild(Extent wanted);
    void wait_for_queue();

    OwnDevice& device_;
    gpu::Owned<VkFence> acquired_;
    VkSurfaceKHR surface_;
    VkFormat format_;
    gpu::Owned<VkSwapchainKHR> swapchain_;
    std::vector<VkImage> images_;
    Extent wanted_;
    Extent size_;
};

}  // namespace gloam::studio
