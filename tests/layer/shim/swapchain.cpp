// Surface formats that Xvfb lacks. Their swapchains are plain images, handed out in turn and never shown.

#include <memory>

#include "layer/shim/shim.hpp"

namespace gloam::shim {
namespace {

struct Emulated {
    VkDevice device = nullptr;
    std::vector<VkImage> images;
    std::vector<VkDeviceMemory> memory;
    std::uint32_t acquired = 0;
};
std::map<VkSwapchainKHR, std::unique_ptr<Emulated>> emulated;

/// A present may wait for its semaphore until its image is acquired again.
struct Wait {
    VkSemaphore semaphore;
    VkSwapchainKHR swapchain;
    std::uint32_t image;
};
std::vector<Wait> waits;

template <class Predicate>
void end_waits(Predicate is_over) {
    std::vector<VkSemaphore> released;
    for (const Wait& wait : waits) {
        if (is_over(wait)) released.push_back(wait.semaphore);
    }
    std::erase_if(waits, [&](const Wait& wait) { return std::ranges::count(released, wait.semaphore) > 0; });
}

VkResult get_formats(VkPhysicalDevice /*physical*/, VkSurfaceKHR /*surface*/, std::uint32_t* count,
                     VkSurfaceFormatKHR* out) {
    return enumerate({{VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
                      {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
                      {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
                      {VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
                      {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
                      {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT}},
                     count, out);
}

VkResult get_capabilities(VkPhysicalDevice physical, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR* out) {
    const VkResult result = NEXT_OF_INSTANCE(GetPhysicalDeviceSurfaceCapabilitiesKHR)(physical, surface, out);
    if (state().no_storage) out->supportedUsageFlags &= ~VK_IMAGE_USAGE_STORAGE_BIT;
    return result;
}

VkResult get_support(VkPhysicalDevice physical, std::uint32_t /*family*/, VkSurfaceKHR surface, VkBool32* out) {
    return NEXT_OF_INSTANCE(GetPhysicalDeviceSurfaceSupportKHR)(physical, 0, surface, out);
}

void add_image(Emulated& chain, const VkSwapchainCreateInfoKHR& info) {
    const bool is_mutable = (info.flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR) != 0;
    const VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = is_mutable ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT : 0u,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = info.imageFormat,
        .extent = {info.imageExtent.width, info.imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = info.imageUsage};
    NEXT(CreateImage)(chain.device, &image, nullptr, &chain.images.emplace_back());
    VkMemoryRequirements needs;
    NEXT(GetImageMemoryRequirements)(chain.device, chain.images.back(), &needs);
    const VkMemoryAllocateInfo memory{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
    NEXT(AllocateMemory)(chain.device, &memory, nullptr, &chain.memory.emplace_back());
    NEXT(BindImageMemory)(chain.device, chain.images.back(), chain.memory.back(), 0);
}

VkResult create(VkDevice device, const VkSwapchainCreateInfoKHR* info, const VkAllocationCallbacks* allocator,
                VkSwapchainKHR* made) {
    const auto held = lock();
    note_unknown(info->pNext);
    if (info->imageFormat == VK_FORMAT_B8G8R8A8_SRGB || info->imageFormat == VK_FORMAT_B8G8R8A8_UNORM) {
        return NEXT(CreateSwapchainKHR)(device, info, allocator, made);
    }
    auto chain = std::make_unique<Emulated>();
    chain->device = device;
    // A driver may give more images than were asked for.
    while (chain->images.size() <= info->minImageCount) add_image(*chain, *info);
    *made = reinterpret_cast<VkSwapchainKHR>(chain.get());
    emulated[*made] = std::move(chain);
    return VK_SUCCESS;
}

void destroy(VkDevice device, VkSwapchainKHR swapchain, const VkAllocationCallbacks* allocator) {
    const auto held = lock();
    end_waits([&](const Wait& wait) { return wait.swapchain == swapchain; });
    const auto chain = emulated.extract(swapchain);
    if (chain.empty()) return NEXT(DestroySwapchainKHR)(device, swapchain, allocator);
    for (VkImage image : chain.mapped()->images) NEXT(DestroyImage)(device, image, nullptr);
    for (VkDeviceMemory memory : chain.mapped()->memory) NEXT(FreeMemory)(device, memory, nullptr);
}

VkResult get_images(VkDevice device, VkSwapchainKHR swapchain, std::uint32_t* count, VkImage* out) {
    const auto held = lock();
    if (!emulated.contains(swapchain)) return NEXT(GetSwapchainImagesKHR)(device, swapchain, count, out);
    return enumerate(emulated[swapchain]->images, count, out);
}

VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, std::uint64_t timeout, VkSemaphore semaphore, VkFence fence,
                 std::uint32_t* index) {
    const auto held = lock();
    VkResult result = VK_SUCCESS;
    if (emulated.contains(swapchain)) {
        Emulated& chain = *emulated[swapchain];
        *index = chain.acquired++ % chain.images.size();
        // The queue works in order, so this signals after the image's last present.
        const VkSubmitInfo signal{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                  .signalSemaphoreCount = semaphore != VK_NULL_HANDLE ? 1u : 0u,
                                  .pSignalSemaphores = &semaphore};
        VkQueue queue = nullptr;
        NEXT(GetDeviceQueue)(device, 0, 0, &queue);
        result = NEXT(QueueSubmit)(queue, 1, &signal, fence);
    } else {
        result = NEXT(AcquireNextImageKHR)(device, swapchain, timeout, semaphore, fence, index);
    }
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        end_waits([&](const Wait& wait) { return wait.swapchain == swapchain && wait.image == *index; });
    }
    return result;
}

/// The swapchains of one call must be all real or all emulated.
VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
    const auto held = lock();
    note_unknown(info->pNext);
    for (VkSemaphore semaphore : std::span(info->pWaitSemaphores, info->waitSemaphoreCount)) {
        for (std::uint32_t i = 0; i < info->swapchainCount; ++i) {
            waits.push_back({semaphore, info->pSwapchains[i], info->pImageIndices[i]});
        }
    }
    if (!emulated.contains(info->pSwapchains[0])) return NEXT(QueuePresentKHR)(real_queue(queue), info);

    const std::vector<VkPipelineStageFlags> stages(info->waitSemaphoreCount, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    const VkSubmitInfo wait{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = info->waitSemaphoreCount,
                            .pWaitSemaphores = info->pWaitSemaphores,
                            .pWaitDstStageMask = stages.data()};
    const VkResult result = NEXT(QueueSubmit)(real_queue(queue), 1, &wait, VK_NULL_HANDLE);
    if (info->pResults != nullptr) std::fill_n(info->pResults, info->swapchainCount, result);
    return result;
}

void destroy_semaphore(VkDevice device, VkSemaphore semaphore, const VkAllocationCallbacks* allocator) {
    const auto held = lock();
    end_waits([&](const Wait& wait) { return wait.semaphore == semaphore; });
    if (semaphore != VK_NULL_HANDLE) --state().objects;
    NEXT(DestroySemaphore)(device, semaphore, allocator);
}

}  // namespace

void note_signal(VkSemaphore semaphore) {
    if (std::ranges::count(waits, semaphore, &Wait::semaphore) > 0) ++state().early_semaphores;
}

Hooks swapchain_hooks() {
    return {
        HOOK(GetPhysicalDeviceSurfaceFormatsKHR, get_formats),
        HOOK(GetPhysicalDeviceSurfaceCapabilitiesKHR, get_capabilities),
        HOOK(GetPhysicalDeviceSurfaceSupportKHR, get_support),
        HOOK(CreateSwapchainKHR, create),
        HOOK(DestroySwapchainKHR, destroy),
        HOOK(GetSwapchainImagesKHR, get_images),
        HOOK(AcquireNextImageKHR, acquire),
        HOOK(QueuePresentKHR, present),
        HOOK(DestroySemaphore, destroy_semaphore),
    };
}

}  // namespace gloam::shim
