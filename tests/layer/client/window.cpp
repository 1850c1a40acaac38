#include "layer/client/window.hpp"

#include <vulkan/vulkan_xcb.h>

#include <algorithm>

#include "layer/shim/state.hpp"

namespace gloam::client {
namespace {

constexpr Extent first_size{320, 200};

VkSurfaceFormatKHR surface_format(const Options& options) {
    if (options.has("hdr10")) return {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT};
    if (options.has("scrgb")) return {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT};
    if (options.has("ten_bit")) return {VK_FORMAT_A2R10G10B10_UNORM_PACK32};
    if (options.has("rgba")) return {VK_FORMAT_R8G8B8A8_UNORM};
    return {options.has("srgb") ? VK_FORMAT_B8G8R8A8_SRGB : VK_FORMAT_B8G8R8A8_UNORM};
}

Extent size_of(const Target& target) {
    return {static_cast<int>(target.size.width), static_cast<int>(target.size.height)};
}

Image unpack(const gpu::Buffer& buffer, const Target& target) {
    const VkFormat format = target.format;
    const Extent size = size_of(target);
    if (format == VK_FORMAT_R16G16B16A16_SFLOAT) {
        Image halves(size, PixelFormat::Rgba16f);
        std::ranges::copy(buffer.mapped().first(halves.bytes().size()), halves.bytes().begin());
        return converted(halves, PixelFormat::Rgba32f);
    }
    const bool is_deep = format == VK_FORMAT_A2B10G10R10_UNORM_PACK32 || format == VK_FORMAT_A2R10G10B10_UNORM_PACK32;
    const bool red_first = format == VK_FORMAT_A2B10G10R10_UNORM_PACK32 || format == VK_FORMAT_R8G8B8A8_UNORM;
    const int bits = is_deep ? 10 : 8;
    Image image(size, PixelFormat::Rgba32f);
    auto* out = reinterpret_cast<float*>(image.bytes().data());
    const auto* words = reinterpret_cast<const std::uint32_t*>(buffer.mapped().data());
    for (const std::uint32_t word : std::span(words, size.area())) {
        for (int channel = 0; channel < 4; ++channel) {
            const int shift = bits * (red_first || channel == 3 ? channel : 2 - channel);
            const std::uint32_t largest = (1u << std::min(bits, 32 - shift)) - 1;
            *out++ = static_cast<float>(word >> shift & largest) / static_cast<float>(largest);
        }
    }
    return image;
}

Owned<VkSemaphore> make_semaphore(const gpu::Device& device) {
    return device.make(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

}  // namespace

Window::Window(Desktop& desktop, const Context& context, const Options& options, int left, int top)
    : desktop_(desktop),
      context_(context),
      device_(context.device),
      options_(options),
      id_(desktop.open(left, top, first_size)),
      renderer_(device_, options) {
    const VkXcbSurfaceCreateInfoKHR info{VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR, nullptr, 0,
                                         desktop.connection(), id_};
    check(vkCreateXcbSurfaceKHR(context.instance(), &info, nullptr, &surface_), "creating a surface");
    for (Slot& slot : slots_) {
        slot.pool =
            device_.make(vkCreateCommandPool, vkDestroyCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
        slot.commands = gpu::allocate_command_buffer(device_, *slot.pool);
        slot.done = device_.make(vkCreateFence, vkDestroyFence,
                                 {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
        slot.acquired = make_semaphore(device_);
    }
    resize(first_size);
}

Window::~Window() {
    vkDeviceWaitIdle(device_.handle);
    images_.clear();
    swapchain_ = {};
    vkDestroySurfaceKHR(context_.instance(), surface_, nullptr);
    desktop_.close(id_);
}

void Window::resize(Extent size) {
    check(vkDeviceWaitIdle(device_.handle), "waiting");
    desktop_.resize(id_, size);
    VkSurfaceCapabilitiesKHR capabilities;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context_.physical(), surface_, &capabilities), "asking the size");
    const VkFormat format = surface_format(options_).format;
    renderer_.resize(capabilities.currentExtent, format);
    images_.clear();
    make_swapchain(capabilities.currentExtent);

    std::uint32_t count = 0;
    check(vkGetSwapchainImagesKHR(device_.handle, *swapchain_, &count, nullptr), "listing images");
    std::vector<VkImage> images(count);
    check(vkGetSwapchainImagesKHR(device_.handle, *swapchain_, &count, images.data()), "listing images");
    finished_.clear();
    for (VkImage image : images) {
        images_.push_back({.size = capabilities.currentExtent, .format = format, .image = image});
        images_.back().add_view(device_);
        finished_.push_back(make_semaphore(device_));
    }
    for (auto* buffer : {&drawn_, &presented_}) {
        buffer->emplace(device_, 8 * size.area(), VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::MemoryUse::Readback);
    }
}

void Window::make_swapchain(VkExtent2D size) {
    const shim::UnknownStructure unknown;
    const std::array<std::uint32_t, 2> families = {0, 1};
    const bool is_shared = options_.has("compute_present");
    const VkSurfaceFormatKHR format = surface_format(options_);
    swapchain_ = device_.make(vkCreateSwapchainKHR, vkDestroySwapchainKHR,
                              {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                               .pNext = options_.has("unknown") ? &unknown : nullptr,
                               .surface = surface_,
                               .minImageCount = 3,
                               .imageFormat = format.format,
                               .imageColorSpace = format.colorSpace,
                               .imageExtent = size,
                               .imageArrayLayers = 1,
                               .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                             (options_.has("blit") ? VkFlags{VK_IMAGE_USAGE_TRANSFER_DST_BIT} : 0),
                               .imageSharingMode = is_shared ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
                               .queueFamilyIndexCount = is_shared ? 2u : 0u,
                               .pQueueFamilyIndices = families.data(),
                               .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
                               .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                               .presentMode = VK_PRESENT_MODE_IMMEDIATE_KHR,
                               .oldSwapchain = *swapchain_});
}

void Window::acquire() {
    Slot& slot = slots_[++frame_ % slots_.size()];
    VkFence done = *slot.done;
    check(vkWaitForFences(device_.handle, 1, &done, VK_TRUE, UINT64_MAX), "waiting");
    check(vkResetFences(device_.handle, 1, &done), "waiting");
    check(vkResetCommandPool(device_.handle, *slot.pool, 0), "resetting commands");
    check(vkAcquireNextImageKHR(device_.handle, *swapchain_, UINT64_MAX, *slot.acquired, VK_NULL_HANDLE, &image_),
          "acquiring");
}

VkCommandBuffer Window::secondary(Slot& slot, std::size_t index) const {
    if (index == slot.secondaries.size()) {
        const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, *slot.pool,
                                               VK_COMMAND_BUFFER_LEVEL_SECONDARY, 1};
        check(vkAllocateCommandBuffers(device_.handle, &info, &slot.secondaries.emplace_back()), "allocating commands");
    }
    return slot.secondaries[index];
}

Window::Submitted Window::submit() {
    Slot& slot = slots_[frame_ % slots_.size()];
    const Target& screen = images_[image_];
    const gpu::ImageRef presentable{screen.image, *screen.view, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    const gpu::Commands commands{device_, slot.commands};
    commands.begin();
    if (reading_ == Reading::Drawn && image_ == read_image_) {
        commands.download(presentable, size_of(screen), *presented_);
        reading_ = Reading::Done;
    }
    std::size_t secondaries = 0;
    renderer_.record(slot.commands, [&] { return secondary(slot, secondaries++); }, screen);
    if (reading_ == Reading::Asked) {
        commands.download(presentable, size_of(screen), *drawn_);
        reading_ = Reading::Drawn;
        read_image_ = image_;
    }
    commands.end();

    VkSemaphore acquired = *slot.acquired;
    VkSemaphore finished = *finished_[image_];
    const VkSubmitInfo info{
        VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &acquired, &client_work.stages, 1, &slot.commands, 1, &finished};
    check(vkQueueSubmit(context_.graphics_queue, 1, &info, *slot.done), "submitting");
    return {*swapchain_, image_, finished};
}

std::optional<Readback> Window::finish_readback() {
    if (reading_ != Reading::Done) return std::nullopt;
    reading_ = Reading::No;
    VkFence done = *slots_[frame_ % slots_.size()].done;
    check(vkWaitForFences(device_.handle, 1, &done, VK_TRUE, UINT64_MAX), "waiting");
    return Readback{unpack(*drawn_, images_[0]), unpack(*presented_, images_[0])};
}

}  // namespace gloam::client
