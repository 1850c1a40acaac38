// Images, views and framebuffers. Depth images are made fit to be copied from.

#include "base/error.hpp"
#include "hooks/registry.hpp"

namespace gloam::layer {
namespace {

constexpr VkImageUsageFlags depth_usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;

/// A transient image may have no usage but as an attachment, and need not keep its contents.
VkImageUsageFlags without_transience(const GameDevice& device, VkImageUsageFlags usage) {
    return device.may_touch_depth && (usage & depth_usage) != 0 ? usage & ~VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT
                                                                : usage;
}

bool can_copy_depth(const HookedDevice& device, const VkImageCreateInfo& info) {
    // Another process or API would have to know of our changes to an external image.
    const bool is_external =
        find_in_chain<VkBaseInStructure>(info.pNext, VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO) != nullptr;
    if (!device.may_touch_depth || is_external || depth_format_name(info.format).empty() ||
        (info.usage & depth_usage) == 0 || (info.flags & VK_IMAGE_CREATE_PROTECTED_BIT) != 0) {
        return false;
    }
    VkImageFormatProperties limits{};
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    GLOAM_NEXT(*device.instance, vkGetPhysicalDeviceImageFormatProperties)(
        device.physical, info.format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL, usage, 0, &limits);
    return (limits.sampleCounts & info.samples) != 0;
}

VKAPI_ATTR VkResult VKAPI_CALL create_image(VkDevice handle, const VkImageCreateInfo* info,
                                            const VkAllocationCallbacks* allocator, VkImage* made) {
    HookedDevice& device = device_of(handle);
    if ((info->usage & (depth_usage | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)) == 0 ||
        info->imageType != VK_IMAGE_TYPE_2D) {
        return device.gpu.CreateImage(handle, info, allocator, made);
    }
    const bool can_copy = can_copy_depth(device, *info);
    const VkImageUsageFlags view_usage = without_transience(device, info->usage);
    VkImageCreateInfo changed = *info;
    changed.usage = view_usage | (can_copy ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0);
    const VkResult result = device.gpu.CreateImage(handle, &changed, allocator, made);
    if (result != VK_SUCCESS) return result;

    guarded([&] {
        const auto image = std::make_shared<TrackedImage>();
        image->handle = *made;
        image->format = info->format;
        image->size = {static_cast<int>(info->extent.width), static_cast<int>(info->extent.height)};
        image->samples = info->samples;
        image->view_usage = changed.usage != view_usage ? view_usage : 0;
        image->can_copy = can_copy;
        image->depth_name =
            fmt::format("{}x{} {}", info->extent.width, info->extent.height, depth_format_name(info->format));
        if (info->samples > 1) image->depth_name += fmt::format(" {}xMSAA", static_cast<int>(info->samples));
        device.images.put(*made, image);
    });
    return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_image(VkDevice handle, VkImage image, const VkAllocationCallbacks* allocator) {
    GameDevice& device = device_of(handle);
    if (const auto tracked = device.images.take(image)) tracked->destroy();
    device.gpu.DestroyImage(handle, image, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL create_view(VkDevice handle, const VkImageViewCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkImageView* made) {
    GameDevice& device = device_of(handle);
    const auto image = device.images.get(info->image);
    // The game's views keep the usage that it knows of: imageless framebuffers repeat that, and sRGB cannot be storage.
    VkImageViewCreateInfo changed = *info;
    const VkImageViewUsageCreateInfo usage{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, info->pNext,
                                           image ? image->view_usage : 0};
    if (usage.usage != 0 && device.has_view_usage &&
        find_in_chain<VkBaseInStructure>(info->pNext, usage.sType) == nullptr)
        changed.pNext = &usage;
    const VkResult result = device.gpu.CreateImageView(handle, &changed, allocator, made);
    if (result == VK_SUCCESS && image) guarded([&] { device.views.put(*made, {image, info->subresourceRange}); });
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL create_framebuffer(VkDevice handle, const VkFramebufferCreateInfo* info,
                                                  const VkAllocationCallbacks* allocator, VkFramebuffer* made) {
    GameDevice& device = device_of(handle);
    VkFramebufferCreateInfo changed = *info;
    VkFramebufferAttachmentsCreateInfo imageless{};
    std::vector<VkFramebufferAttachmentImageInfo> attachments;
    if (const auto* first = static_cast<const VkFramebufferAttachmentsCreateInfo*>(info->pNext);
        first != nullptr && first->sType == VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO) {
        attachments.assign(first->pAttachmentImageInfos,
                           first->pAttachmentImageInfos + first->attachmentImageInfoCount);
        for (auto& attachment : attachments) attachment.usage = without_transience(device, attachment.usage);
        imageless = *first;
        imageless.pAttachmentImageInfos = attachments.data();
        changed.pNext = &imageless;
    }
    const VkResult result = device.gpu.CreateFramebuffer(handle, &changed, allocator, made);
    if (result != VK_SUCCESS || (info->flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT) != 0) return result;
    guarded([&] {
        const auto views = std::make_shared<std::vector<TrackedView>>();
        for (VkImageView view : std::span(info->pAttachments, info->attachmentCount))
            views->push_back(device.views.get(view));
        device.framebuffers.put(*made, views);
    });
    return result;
}

}  // namespace

std::vector<Hook> image_hooks() {
    return {GLOAM_HOOK(CreateImage, create_image),
            GLOAM_HOOK(DestroyImage, destroy_image),
            GLOAM_HOOK(CreateImageView, create_view),
            GLOAM_HOOK_DESTROY(DestroyImageView, views),
            GLOAM_HOOK(CreateFramebuffer, create_framebuffer),
            GLOAM_HOOK_DESTROY(DestroyFramebuffer, framebuffers)};
}

}  // namespace gloam::layer
