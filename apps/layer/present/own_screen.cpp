#include "present/own_screen.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "link/protocol.hpp"
#include "scene/chain.hpp"

namespace gloam::layer {
namespace {

/// A grading signal goes out as plain numbers, for a capture card to take as they are.
VkColorSpaceKHR color_space_of(Transfer transfer) {
    switch (transfer) {
        case Transfer::Pq: return VK_COLOR_SPACE_HDR10_ST2084_EXT;
        case Transfer::Hlg: return VK_COLOR_SPACE_HDR10_HLG_EXT;
        case Transfer::ScRgb: return VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT;
        default: return VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
    }
}

}  // namespace

std::optional<Encoding> requested_encoding() {
    const char* name = std::getenv(link::encoding_variable);
    return name != nullptr ? encoding_named(name) : std::nullopt;
}

VkSwapchainCreateInfoKHR own_swapchain(VkSwapchainCreateInfoKHR game, const Encoding& encoding,
                                       std::span<const VkSurfaceFormatKHR> offered) {
    const bool needs_floats = encoding.transfer == Transfer::ScRgb;
    const auto found = std::ranges::find_if(offered, [&](VkSurfaceFormatKHR offer) {
        return offer.colorSpace == color_space_of(encoding.transfer) &&
               (needs_floats ? offer.format == VK_FORMAT_R16G16B16A16_SFLOAT : has_ten_bits(offer.format));
    });
    if (found == offered.end())
        fail("the screen {}", encoding.is_hdr_display() ? "does not offer that; is HDR on?" : "does not offer 10 bits");

    // The game's list of view formats is for its stand-ins. The chain is the game's, so only its head can be skipped.
    constexpr VkStructureType list_type = VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO;
    if (const auto* list = find_in_chain<VkImageFormatListCreateInfo>(game.pNext, list_type)) {
        if (list != game.pNext) fail("the game's swapchain has a list of formats that cannot be taken out");
        game.pNext = list->pNext;
    }
    game.flags &= ~VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR;
    game.imageFormat = found->format;
    game.imageColorSpace = found->colorSpace;
    game.imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return game;
}

OwnScreen::OwnScreen(const gpu::Device& device, const VkSwapchainCreateInfoKHR& game, const ScreenFormat& format,
                     std::vector<VkImage> images)
    : format_(format), images_(std::move(images)) {
    const bool is_mutable = (game.flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR) != 0;
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = is_mutable ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT : 0u,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = game.imageFormat,
        .extent = {game.imageExtent.width, game.imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = game.imageUsage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .sharingMode = game.imageSharingMode,
        .queueFamilyIndexCount = game.queueFamilyIndexCount,
        .pQueueFamilyIndices = game.pQueueFamilyIndices};
    while (stand_ins_.size() < images_.size()) {
        VkImage image = *stand_ins_.emplace_back(device.make(device.CreateImage, device.DestroyImage, info));
        VkMemoryRequirements needed{};
        device.GetImageMemoryRequirements(device.handle, image, &needed);
        VkDeviceMemory memory = *memory_.emplace_back(gpu::allocate(device, needed, gpu::MemoryUse::Device));
        gpu::check(device.BindImageMemory(device.handle, image, memory, 0), "binding memory");
    }
}

void OwnScreen::clear(const gpu::Commands& commands, std::uint32_t index) const {
    constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkClearColorValue black{{0, 0, 0, 1}};
    constexpr VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    commands.transition(images_[index], VK_IMAGE_LAYOUT_UNDEFINED, layout);
    commands.device.CmdClearColorImage(commands.handle, images_[index], layout, &black, 1, &whole);
    commands.transition(images_[index], layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

}  // namespace gloam::layer
