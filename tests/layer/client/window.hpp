#pragma once

#include <optional>

#include "layer/client/desktop.hpp"
#include "layer/client/renderer.hpp"

namespace gloam::client {

/// One swapchain image's stored numbers as Rgba32f: as the client drew it, and after it was presented.
struct Readback {
    Image drawn;
    Image presented;
};

/// A window with its swapchain, and two frames in flight.
class Window {
public:
    /// What is needed to present a frame.
    struct Submitted {
        VkSwapchainKHR swapchain;
        std::uint32_t image;
        VkSemaphore finished;
    };

    Window(Desktop& desktop, const Context& context, const Options& options, int left, int top);
    ~Window();

    xcb_window_t id() const { return id_; }
    const Context& context() const { return context_; }

    void resize(Extent size);
    /// Waits for an image. It is apart from `submit` so that the benchmark can leave it out.
    void acquire();
    Submitted submit();

    /// The next frame is copied before it is presented, and again when its image is next acquired.
    void start_readback() { reading_ = Reading::Asked; }
    std::optional<Readback> finish_readback();

private:
    enum class Reading { No, Asked, Drawn, Done };
    struct Slot {
        Owned<VkCommandPool> pool;
        VkCommandBuffer commands = nullptr;
        std::vector<VkCommandBuffer> secondaries;
        Owned<VkFence> done;
        Owned<VkSemaphore> acquired;
    };

    void make_swapchain(VkExtent2D size);
    VkCommandBuffer secondary(Slot& slot, std::size_t index) const;

    Desktop& desktop_;
    const Context& context_;
    const gpu::Device& device_;
    const Options& options_;
    xcb_window_t id_;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    Owned<VkSwapchainKHR> swapchain_;
    std::vector<Target> images_;
    std::vector<Owned<VkSemaphore>> finished_;
    Renderer renderer_;
    std::array<Slot, 2> slots_;
    std::size_t frame_ = 0;
    std::uint32_t image_ = 0;

    Reading reading_ = Reading::No;
    std::uint32_t read_image_ = 0;
    std::optional<gpu::Buffer> drawn_, presented_;
};

}  // namespace gloam::client
