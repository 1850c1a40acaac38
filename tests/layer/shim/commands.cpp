// Tallies what command buffers hold, and spoils DONT_CARE depth, which lavapipe would keep.

#include <optional>

#include "layer/shim/shim.hpp"

namespace gloam::shim {
namespace {

struct Recording {
    VkCommandPool pool = VK_NULL_HANDLE;
    Work work;
    std::optional<VkRect2D> discarded;  ///< the area of the open pass, if that discards its depth
};
std::map<VkCommandBuffer, Recording> recordings;
std::map<VkRenderPass, bool> discards_depth;

/// Only one thread may use a command buffer, and the map's entries do not move.
Recording& recording(VkCommandBuffer commands) {
    const auto held = lock();
    return recordings[commands];
}

VkResult create_pool(VkDevice device, const VkCommandPoolCreateInfo* info, const VkAllocationCallbacks* allocator,
                     VkCommandPool* pool) {
    VkCommandPoolCreateInfo plain = *info;
    plain.queueFamilyIndex = 0;
    ++state().objects;
    return NEXT(CreateCommandPool)(device, &plain, allocator, pool);
}

void destroy_pool(VkDevice device, VkCommandPool pool, const VkAllocationCallbacks* allocator) {
    const auto held = lock();
    if (pool == VK_NULL_HANDLE) return;
    state().objects -= 1 + std::erase_if(recordings, [&](const auto& entry) { return entry.second.pool == pool; });
    NEXT(DestroyCommandPool)(device, pool, allocator);
}

VkResult allocate(VkDevice device, const VkCommandBufferAllocateInfo* info, VkCommandBuffer* made) {
    const VkResult result = NEXT(AllocateCommandBuffers)(device, info, made);
    if (result != VK_SUCCESS) return result;
    for (VkCommandBuffer commands : std::span(made, info->commandBufferCount)) {
        recording(commands).pool = info->commandPool;
        ++state().objects;
    }
    return result;
}

void release(VkDevice device, VkCommandPool pool, std::uint32_t count, const VkCommandBuffer* buffers) {
    const auto held = lock();
    for (VkCommandBuffer commands : std::span(buffers, count)) state().objects -= recordings.erase(commands);
    NEXT(FreeCommandBuffers)(device, pool, count, buffers);
}

VkResult begin(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
    recording(commands).work = {.command_buffers = 1};
    return NEXT(BeginCommandBuffer)(commands, info);
}

void execute(VkCommandBuffer commands, std::uint32_t count, const VkCommandBuffer* secondaries) {
    for (VkCommandBuffer secondary : std::span(secondaries, count)) {
        recording(commands).work.add(recorded_work(secondary));
    }
    NEXT(CmdExecuteCommands)(commands, count, secondaries);
}

template <class Create, class Info>
VkResult create_pass(Create next, VkDevice device, const Info* info, const VkAllocationCallbacks* allocator,
                     VkRenderPass* pass) {
    const VkResult result = next(device, info, allocator, pass);
    if (result != VK_SUCCESS) return result;
    const auto* depth = info->pSubpasses[info->subpassCount - 1].pDepthStencilAttachment;
    const auto held = lock();
    ++state().objects;
    discards_depth[*pass] = depth != nullptr && depth->attachment != VK_ATTACHMENT_UNUSED &&
                            info->pAttachments[depth->attachment].storeOp == VK_ATTACHMENT_STORE_OP_DONT_CARE;
    return result;
}

void destroy_pass(VkDevice device, VkRenderPass pass, const VkAllocationCallbacks* allocator) {
    const auto held = lock();
    state().objects -= discards_depth.erase(pass);
    NEXT(DestroyRenderPass)(device, pass, allocator);
}

void open_pass(VkCommandBuffer commands, VkRect2D area, bool discards) {
    ++recording(commands).work.passes;
    recording(commands).discarded = discards ? std::optional(area) : std::nullopt;
}

template <class Begin, class Contents>
void begin_pass(Begin next, VkCommandBuffer commands, const VkRenderPassBeginInfo* info, Contents contents) {
    const auto held = lock();
    open_pass(commands, info->renderArea, discards_depth[info->renderPass]);
    next(commands, info, contents);
}

void begin_rendering(VkCommandBuffer commands, const VkRenderingInfo* info) {
    const VkRenderingAttachmentInfo* depth = info->pDepthAttachment;
    // The garbage goes in before the pass ends, where it would also reach a resolve or a resumed pass.
    open_pass(commands, info->renderArea,
              depth != nullptr && depth->imageView != VK_NULL_HANDLE &&
                  depth->storeOp == VK_ATTACHMENT_STORE_OP_DONT_CARE && depth->resolveMode == VK_RESOLVE_MODE_NONE &&
                  (info->flags & VK_RENDERING_SUSPENDING_BIT) == 0);
    NEXT(CmdBeginRendering)(commands, info);
}

template <class End, class... Rest>
void end_pass(End next, VkCommandBuffer commands, Rest... rest) {
    if (const auto area = recording(commands).discarded) {
        const VkClearAttachment garbage{.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT,
                                        .clearValue = {.depthStencil = {0.37f, 0}}};
        const VkClearRect everywhere{*area, 0, 1};
        NEXT(CmdClearAttachments)(commands, 1, &garbage, 1, &everywhere);
        ++recording(commands).work.discards;
    }
    next(commands, rest...);
}

void note_aspects(VkCommandBuffer commands, VkImageAspectFlags aspects) {
    if ((aspects & VK_IMAGE_ASPECT_DEPTH_BIT) != 0) ++recording(commands).work.depth_commands;
}

void barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to, VkDependencyFlags flags,
             std::uint32_t memory_count, const VkMemoryBarrier* memory, std::uint32_t buffer_count,
             const VkBufferMemoryBarrier* buffers, std::uint32_t image_count, const VkImageMemoryBarrier* images) {
    ++recording(commands).work.barriers;
    for (const auto& image : std::span(images, image_count)) note_aspects(commands, image.subresourceRange.aspectMask);
    const auto next = NEXT(CmdPipelineBarrier);
    next(commands, from, to, flags, memory_count, memory, buffer_count, buffers, image_count, images);
}

void copy_image(VkCommandBuffer commands, VkImage from, VkImageLayout from_layout, VkImage to, VkImageLayout to_layout,
                std::uint32_t count, const VkImageCopy* regions) {
    ++recording(commands).work.copies;
    note_aspects(commands, regions->srcSubresource.aspectMask);
    NEXT(CmdCopyImage)(commands, from, from_layout, to, to_layout, count, regions);
}

}  // namespace

Work recorded_work(VkCommandBuffer commands) {
    return recording(commands).work;
}

#define TALLIES(name, kind)                                 \
    HOOK(name, [](VkCommandBuffer commands, auto... rest) { \
        ++recording(commands).work.kind;                    \
        NEXT(name)(commands, rest...);                      \
    })
#define WRAPS(name, wrapper) HOOK(name, [](auto... arguments) { return wrapper(NEXT(name), arguments...); })

Hooks command_hooks() {
    return {
        HOOK(CreateCommandPool, create_pool),   HOOK(DestroyCommandPool, destroy_pool),
        HOOK(AllocateCommandBuffers, allocate), HOOK(FreeCommandBuffers, release),
        HOOK(BeginCommandBuffer, begin),        HOOK(CmdExecuteCommands, execute),
        WRAPS(CreateRenderPass, create_pass),   WRAPS(CreateRenderPass2, create_pass),
        HOOK(DestroyRenderPass, destroy_pass),  WRAPS(CmdBeginRenderPass, begin_pass),
        WRAPS(CmdBeginRenderPass2, begin_pass), HOOK(CmdBeginRendering, begin_rendering),
        WRAPS(CmdEndRenderPass, end_pass),      WRAPS(CmdEndRenderPass2, end_pass),
        WRAPS(CmdEndRendering, end_pass),       HOOK(CmdPipelineBarrier, barrier),
        TALLIES(CmdPipelineBarrier2, barriers), TALLIES(CmdDispatch, dispatches),
        HOOK(CmdCopyImage, copy_image),         TALLIES(CmdBlitImage, copies),
        TALLIES(CmdCopyBufferToImage, copies),  TALLIES(CmdCopyImageToBuffer, copies),
        TALLIES(CmdResolveImage, copies),
    };
}

}  // namespace gloam::shim
