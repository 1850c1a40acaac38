#include "window/swapchain.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gloam::studio {
namespace {

#define GLOAM_CALL(name) GLOAM_VULKAN(device_.instance(), name)

/// The best first.
constexpr std::array formats = {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                                VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM};

template <class Item>
std::vector<Item> listed(const auto& enumerate, const auto&... owners) {
    std::uint32_t count = 0;
    gpu::check(enumerate(owners..., &count, nullptr), "asking about the window");
    std::vector<Item> items(count);
    gpu::check(enumerate(owners..., &count, items.data()), "asking about the window");
    return items;
}

}  // namespace

Swapchain::Swapchain(OwnDevice& device, const Window& window)
    : device_(device),
      acquired_(device.device().make(device.device().CreateFence, device.device().DestroyFence,
                                     {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO})),
      surface_(window.make_surface(device.instance().handle())) {
    const DeviceInfo& info = device.info();
    VkBool32 can_present = VK_FALSE;
    GLOAM_CALL(vkGetPhysicalDeviceSurfaceSupportKHR)(info.handle, info.queue_family, surface_, &can_present);
    if (can_present == VK_FALSE)
        fail("{} cannot draw on this screen; choose another device with --device", info.name());
    const auto offered =
        listed<VkSurfaceFormatKHR>(GLOAM_CALL(vkGetPhysicalDeviceSurfaceFormatsKHR), info.handle, surface_);
    const auto* best = std::ranges::find_if(formats, [&](VkFormat format) {
        return std::ranges::any_of(offered, [&](const VkSurfaceFormatKHR& offer) {
            return offer.format == format && offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
        });
    });
    if (best == formats.end()) fail("this screen has neither 8 nor 10 bits for each colour");
    format_ = *best;
}

Swapchain::~Swapchain() {
    wait_for_queue();
    swapchain_ = {};
    GLOAM_CALL(vkDestroySurfaceKHR)(device_.instance().handle(), surface_, nullptr);
}

int Swapchain::bits() const {
    return format_ == formats[0] || format_ == formats[1] ? 10 : 8;
}

void Swapchain::wait_for_queue() {
    const auto lock = device_.lock_queue();
    GLOAM_CALL(vkQueueWaitIdle)(device_.queue());
}

void Swapchain::rebuild(Extent wanted) {
    VkSurfaceCapabilitiesKHR offered;
    gpu::check(GLOAM_CALL(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(device_.info().handle, surface_, &offered),
               "asking about the window");
    const VkExtent2D size{
        std::clamp<std::uint32_t>(wanted.width, offered.minImageExtent.width, offered.maxImageExtent.width),
        std::clamp<std::uint32_t>(wanted.height, offered.minImageExtent.height, offered.maxImageExtent.height)};
    wait_for_queue();
    const gpu::Device& core = device_.device();
    swapchain_ = core.make(GLOAM_CALL(vkCreateSwapchainKHR), GLOAM_CALL(vkDestroySwapchainKHR),
                           {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                            .surface = surface_,
                            .minImageCount = offered.minImageCount,
                            .imageFormat = format_,
                            .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
                            .imageExtent = size,
                            .imageArrayLayers = 1,
                            .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                            .preTransform = offered.currentTransform,
                            // The lowest bit is opaque, where that is offered.
                            .compositeAlpha = VkCompositeAlphaFlagBitsKHR(offered.supportedCompositeAlpha &
                                                                          -offered.supportedCompositeAlpha),
                            .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                            .clipped = VK_TRUE,
                            .oldSwapchain = *swapchain_});
    images_ = listed<VkImage>(GLOAM_CALL(vkGetSwapchainImagesKHR), core.handle, *swapchain_);
    wanted_ = wanted;
    size_ = {static_cast<int>(size.width), static_cast<int>(size.height)};
}

// Each step waits for the one before, which costs an editor nothing that it would notice, and needs no semaphores.
bool Swapchain::present(Extent size, const std::function<void(const gpu::Commands&, gpu::ImageRef, Extent)>& draw) {
    if (size != wanted_) rebuild(size);
    const gpu::Device& core = device_.device();
    const auto succeeded = [&](VkResult result) {
        if (result != VK_SUCCESS) wanted_ = {};
        if (result != VK_ERROR_OUT_OF_DATE_KHR) gpu::check(result, "showing the window");
        return result != VK_ERROR_OUT_OF_DATE_KHR;
    };
    VkSwapchainKHR swapchain = *swapchain_;
    VkFence fence = *acquired_;
    std::uint32_t index = 0;
    if (!succeeded(
            GLOAM_CALL(vkAcquireNextImageKHR)(core.handle, swapchain, UINT64_MAX, VK_NULL_HANDLE, fence, &index)))
        return false;
    gpu::check(core.WaitForFences(core.handle, 1, &fence, VK_TRUE, UINT64_MAX), "showing the window");
    gpu::check(core.ResetFences(core.handle, 1, &fence), "showing the window");
    device_.run([&](const gpu::Commands& commands) {
        draw(commands, {.image = images_[index], .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR}, size_);
    });
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain,
                                .pImageIndices = &index};
    const auto lock = device_.lock_queue();
    return succeeded(GLOAM_CALL(vkQueuePresentKHR)(device_.queue(), &info));
}

}  // namespace gloam::studio
