// Swapchains, and the moment at which a frame is presented.

#include "base/error.hpp"
#include "hooks/registry.hpp"
#include "present/presenter.hpp"

namespace gloam::layer {
namespace {

/// Throws, with the reason, if looks cannot be shown on such a swapchain.
ScreenFormat examine(const HookedDevice& device, const VkSwapchainCreateInfoKHR& info) {
    if (!device.obstacle.empty()) fail("{}", device.obstacle);
    const bool is_shared = info.presentMode == VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR ||
                           info.presentMode == VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR;
    if (is_shared || info.imageArrayLayers != 1 || (info.flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR) != 0) {
        fail("its swapchain is stereoscopic, protected or shared");
    }
    VkSurfaceCapabilitiesKHR surface{};
    gpu::check(GLOAM_NEXT(*device.instance, vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(device.physical, info.surface,
                                                                                       &surface),
               "examining the window");
    return screen_format(info, surface.supportedUsageFlags, [&](VkFormat format) {
        VkFormatProperties properties{};
        GLOAM_NEXT(*device.instance, vkGetPhysicalDeviceFormatProperties)(device.physical, format, &properties);
        return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) != 0;
    });
}

void complain(const std::string& text) {
    guarded([&] {
        Game& game = registry().game();
        const std::lock_guard lock(game.mutex);
        game.complain(text);
    });
}

/// The format of an OwnScreen, if one is wanted and the screen allows it. `info` then becomes its swapchain's.
std::optional<ScreenFormat> choose_own_screen(const HookedDevice& device, const ScreenFormat& game,
                                              VkSwapchainCreateInfoKHR& info) {
    const std::optional<Encoding> wanted = requested_encoding();
    if (!wanted || wanted == game.color.encoding) return std::nullopt;
    try {
        const auto list = GLOAM_NEXT(*device.instance, vkGetPhysicalDeviceSurfaceFormatsKHR);
        std::uint32_t count = 0;
        gpu::check(list(device.physical, info.surface, &count, nullptr), "examining the window");
        std::vector<VkSurfaceFormatKHR> offered(count);
        gpu::check(list(device.physical, info.surface, &count, offered.data()), "examining the window");

        const VkSwapchainCreateInfoKHR changed = own_swapchain(info, *wanted, offered);
        ScreenFormat format = examine(device, changed);
        format.color.encoding = *wanted;
        info = changed;
        return format;
    } catch (const std::exception& error) {
        complain(fmt::format("this window cannot be shown as {}: {}", name_of(*wanted), error.what()));
        return std::nullopt;
    }
}

std::shared_ptr<Presenter> make_presenter(HookedDevice& device, VkSwapchainKHR swapchain,
                                          const VkSwapchainCreateInfoKHR& info, const ScreenFormat& format,
                                          const std::optional<ScreenFormat>& own_format) {
    std::uint32_t count = 0;
    gpu::check(device.gpu.GetSwapchainImagesKHR(device.gpu.handle, swapchain, &count, nullptr),
               "listing swapchain images");
    std::vector<VkImage> handles(count);
    gpu::check(device.gpu.GetSwapchainImagesKHR(device.gpu.handle, swapchain, &count, handles.data()),
               "listing swapchain images");
    std::optional<OwnScreen> own_screen;
    if (own_format) own_screen.emplace(device.gpu, info, *own_format, handles);

    std::vector<std::shared_ptr<TrackedImage>> images;
    for (std::uint32_t i = 0; i < count; ++i) {
        VkImage handle = own_screen ? own_screen->stand_in(i) : handles[i];
        TrackedImage& image = *images.emplace_back(std::make_shared<TrackedImage>());
        image.handle = handle;
        image.format = format.raw;
        image.size = format.size;
        image.view_usage = info.imageUsage;
        image.is_screen = true;
        image.can_copy = true;
        device.images.put(handle, images.back());
    }
    auto window = device.instance->windows.get(info.surface);
    return std::make_shared<Presenter>(device, registry().game(),
                                       window ? window : std::make_shared<Window>(NativeWindow{}), format, images,
                                       std::move(own_screen));
}

VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR* info,
                                                const VkAllocationCallbacks* allocator, VkSwapchainKHR* made) {
    HookedDevice& device = device_of(handle);
    ScreenFormat format;
    try {
        format = examine(device, *info);
    } catch (const std::exception& error) {
        complain(std::string("this window passes through unchanged: ") + error.what());
        return device.gpu.CreateSwapchainKHR(handle, info, allocator, made);
    }
    VkSwapchainCreateInfoKHR changed = *info;
    changed.imageUsage |= format.usage();
    const std::optional<ScreenFormat> own_screen = choose_own_screen(device, format, changed);
    format.is_direct = format.is_direct && !own_screen;
    const VkResult result = device.gpu.CreateSwapchainKHR(handle, &changed, allocator, made);
    if (result != VK_SUCCESS) return result;
    guarded([&] { device.presenters.put(*made, make_presenter(device, *made, *info, format, own_screen)); });
    if (!own_screen || device.presenters.get(*made)) return result;
    // Without stand-ins, the game would get images of a format that it does not expect.
    device.gpu.DestroySwapchainKHR(handle, *made, allocator);
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

VKAPI_ATTR VkResult VKAPI_CALL get_swapchain_images(VkDevice handle, VkSwapchainKHR swapchain, std::uint32_t* count,
                                                    VkImage* images) {
    HookedDevice& device = device_of(handle);
    const VkResult result = device.gpu.GetSwapchainImagesKHR(handle, swapchain, count, images);
    const auto presenter = device.presenters.get(swapchain);
    for (std::uint32_t i = 0; result >= 0 && images != nullptr && presenter && presenter->own_screen() && i < *count;
         ++i)
        images[i] = presenter->own_screen()->stand_in(i);
    return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                                             const VkAllocationCallbacks* allocator) {
    HookedDevice& device = device_of(handle);
    // The presentation engine may wait on our semaphores until the swapchain is gone.
    const auto presenter = device.presenters.take(swapchain);
    if (presenter) presenter->let_go_of_images();
    device.gpu.DestroySwapchainKHR(handle, swapchain, allocator);
}

/// The semaphore to signal for the queue that draws, if that is another one and has taken the last signal.
VkSemaphore handback_for(HookedDevice& device, VkQueue queue) {
    HookedDevice::Handback& handback = device.handback;
    if (handback.is_signalled || handback.drawing_queue == VK_NULL_HANDLE || handback.drawing_queue == queue)
        return VK_NULL_HANDLE;
    if (*handback.semaphore == VK_NULL_HANDLE) {
        handback.semaphore = device.gpu.make(device.gpu.CreateSemaphore, device.gpu.DestroySemaphore,
                                             {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
    }
    return *handback.semaphore;
}

VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR* info) {
    HookedDevice& device = device_of(queue);
    // Our first submission takes over the game's semaphores, and the others follow it on the queue.
    std::span<const VkSemaphore> waits(info->pWaitSemaphores, info->waitSemaphoreCount);
    std::vector<VkSemaphore> finished;
    guarded([&] {
        finished.reserve(info->swapchainCount);
        for (std::uint32_t i = 0; i < info->swapchainCount; ++i) {
            const auto presenter = device.presenters.get(info->pSwapchains[i]);
            VkSemaphore signal = presenter ? presenter->present(queue, info->pImageIndices[i], waits) : VK_NULL_HANDLE;
            if (signal == VK_NULL_HANDLE) continue;
            finished.push_back(signal);
            waits = {};
        }
        const std::lock_guard lock(device.handback.mutex);
        if (VkSemaphore handback = finished.empty() ? VK_NULL_HANDLE : handback_for(device, queue);
            handback != VK_NULL_HANDLE) {
            const VkSubmitInfo signal{
                .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .signalSemaphoreCount = 1, .pSignalSemaphores = &handback};
            device.handback.is_signalled = device.gpu.QueueSubmit(queue, 1, &signal, VK_NULL_HANDLE) == VK_SUCCESS;
        }
    });
    ++device.presents;
    if (finished.empty()) return device.gpu.QueuePresentKHR(queue, info);
    VkPresentInfoKHR changed = *info;
    changed.waitSemaphoreCount = finished.size();
    changed.pWaitSemaphores = finished.data();
    return device.gpu.QueuePresentKHR(queue, &changed);
}

}  // namespace

std::vector<Hook> swapchain_hooks() {
    return {GLOAM_HOOK(CreateSwapchainKHR, create_swapchain), GLOAM_HOOK(DestroySwapchainKHR, destroy_swapchain),
            GLOAM_HOOK(GetSwapchainImagesKHR, get_swapchain_images), GLOAM_HOOK(QueuePresentKHR, present)};
}

}  // namespace gloam::layer
