// Command buffers, and the commands within a pass. These run for every draw, so each does next to nothing.

#include <algorithm>

#include "hooks/registry.hpp"

namespace gloam::layer {
namespace {

/// How many vertices a draw counts as whose size only the device knows.
constexpr std::uint64_t indirect_vertices = 1000;

VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice handle, const VkCommandBufferAllocateInfo* info,
                                        VkCommandBuffer* made) {
    GameDevice& device = device_of(handle);
    const VkResult result = device.gpu.AllocateCommandBuffers(handle, info, made);
    const bool is_followed =
        result != VK_SUCCESS || guarded([&] {
            for (VkCommandBuffer commands : std::span(made, info->commandBufferCount)) {
                registry().recordings.put(commands, std::make_shared<Recording>(device, commands, info->commandPool));
            }
        });
    return is_followed ? result : VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR void VKAPI_CALL free_buffers(VkDevice handle, VkCommandPool pool, std::uint32_t count,
                                        const VkCommandBuffer* buffers) {
    for (VkCommandBuffer commands : std::span(buffers, count)) registry().recordings.take(commands);
    ++registry().recordings_freed;
    device_of(handle).gpu.FreeCommandBuffers(handle, pool, count, buffers);
}

VKAPI_ATTR void VKAPI_CALL destroy_pool(VkDevice handle, VkCommandPool pool, const VkAllocationCallbacks* allocator) {
    const GameDevice& device = device_of(handle);
    registry().recordings.erase_if(
        [&](const auto& recording) { return recording->pool == pool && &recording->device == &device; });
    ++registry().recordings_freed;
    device.gpu.DestroyCommandPool(handle, pool, allocator);
}

/// Tells the recording of a command, and passes the command on.
template <auto Next, auto Observe, class... Arguments>
VKAPI_ATTR auto VKAPI_CALL observe(VkCommandBuffer commands, Arguments... arguments)
    -> std::invoke_result_t<decltype(std::declval<NextFunctions>().*Next), VkCommandBuffer, Arguments...> {
    Recording& recording = recording_of(commands);
    guarded([&] { Observe(recording, arguments...); });
    return (recording.device.gpu.*Next)(commands, arguments...);
}

constexpr auto begin = [](Recording& to, auto) { to.begin(); };
constexpr auto bind = [](Recording& to, VkPipelineBindPoint point, VkPipeline pipeline) {
    if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) to.bind(pipeline);
};

constexpr auto draw = [](Recording& to, std::uint64_t vertices, std::uint32_t instances, auto...) {
    to.draw(vertices * instances);
};
constexpr auto draw_indirect = [](Recording& to, auto...) { to.draw(indirect_vertices); };
constexpr auto draw_many = [](Recording& to, std::uint32_t count, const auto* draws, std::uint32_t instances,
                              std::uint32_t, std::uint32_t stride, auto...) {
    // Both kinds of record have the count as their second number.
    const auto* bytes = reinterpret_cast<const std::byte*>(draws);
    for (std::size_t i = 0; i < count; ++i)
        to.draw(std::uint64_t{reinterpret_cast<const VkMultiDrawInfoEXT*>(bytes + i * stride)->vertexCount} *
                instances);
};

constexpr auto set_viewports = [](Recording& to, std::uint32_t count, const VkViewport* viewports) {
    if (count > 0) to.change_state().viewport = viewports[0];
};
constexpr auto set_viewports_from = [](Recording& to, std::uint32_t first, std::uint32_t count,
                                       const VkViewport* viewports) {
    if (first == 0) set_viewports(to, count, viewports);
};
constexpr auto set_test = [](Recording& to, VkBool32 on) { to.change_state().depth_test = on == VK_TRUE; };
constexpr auto set_write = [](Recording& to, VkBool32 on) { to.change_state().depth_write = on == VK_TRUE; };
constexpr auto set_compare = [](Recording& to, VkCompareOp compare) { to.change_state().depth_compare = compare; };
constexpr auto set_blend = [](Recording& to, std::uint32_t first, std::uint32_t count, const VkBool32* on) {
    if (first == 0 && count > 0) to.change_state().blend = on[0] == VK_TRUE;
};

constexpr auto hold = [](Recording& to, auto...) { to.hold_pass(1); };
constexpr auto release = [](Recording& to, auto...) { to.hold_pass(-1); };

constexpr auto clear_attachments = [](Recording& to, std::uint32_t count, const VkClearAttachment* clears, auto...) {
    const auto is_depth = [](const VkClearAttachment& clear) {
        return (clear.aspectMask & VK_IMAGE_ASPECT_DEPTH_BIT) != 0;
    };
    if (std::ranges::any_of(std::span(clears, count), is_depth)) to.clear_depth();
};
constexpr auto clear_image = [](Recording& to, VkImage image, VkImageLayout, auto, std::uint32_t count,
                                const VkImageSubresourceRange* ranges) {
    for (const VkImageSubresourceRange& range : std::span(ranges, count))
        to.change_layout(image, range, VK_IMAGE_LAYOUT_UNDEFINED);
};
constexpr auto transfer = [](Recording& to, VkImage, VkImageLayout, VkImage target, auto...) {
    to.transfer_to(target);
};
constexpr auto transfer2 = [](Recording& to, const auto* info) { to.transfer_to(info->dstImage); };

constexpr auto image_barriers = [](Recording& to, std::uint32_t count, const auto* barriers) {
    for (const auto& barrier : std::span(barriers, count)) {
        const bool is_lost = barrier.oldLayout == VK_IMAGE_LAYOUT_UNDEFINED ||
                             barrier.srcQueueFamilyIndex != barrier.dstQueueFamilyIndex;
        if (barrier.oldLayout == barrier.newLayout && barrier.srcQueueFamilyIndex == barrier.dstQueueFamilyIndex)
            continue;
        to.change_layout(barrier.image, barrier.subresourceRange,
                         is_lost ? VK_IMAGE_LAYOUT_UNDEFINED : barrier.newLayout);
    }
};
/// The image barriers are the last two arguments.
constexpr auto barrier = [](Recording& to, auto... arguments) {
    const std::tuple all(arguments...);
    image_barriers(to, std::get<sizeof...(arguments) - 2>(all), std::get<sizeof...(arguments) - 1>(all));
};
constexpr auto barrier2 = [](Recording& to, const VkDependencyInfo* info) {
    image_barriers(to, info->imageMemoryBarrierCount, info->pImageMemoryBarriers);
};
constexpr auto wait_events2 = [](Recording& to, std::uint32_t count, const VkEvent*, const VkDependencyInfo* infos) {
    for (const VkDependencyInfo& info : std::span(infos, count)) barrier2(to, &info);
};

/// One at a time, since the HUD may begin between two of them.
VKAPI_ATTR void VKAPI_CALL execute(VkCommandBuffer commands, std::uint32_t count, const VkCommandBuffer* secondaries) {
    Recording& recording = recording_of(commands);
    for (VkCommandBuffer secondary : std::span(secondaries, count)) {
        guarded([&] { recording.execute(recording_of(secondary)); });
        recording.device.gpu.CmdExecuteCommands(commands, 1, &secondary);
    }
}

}  // namespace

std::vector<Hook> command_hooks() {
#define GLOAM_OBSERVE(name, observer) GLOAM_HOOK(name, observe<&NextFunctions::name, observer>)
    return {GLOAM_HOOK(AllocateCommandBuffers, allocate),
            GLOAM_HOOK(FreeCommandBuffers, free_buffers),
            GLOAM_HOOK(DestroyCommandPool, destroy_pool),
            GLOAM_HOOK(CmdExecuteCommands, execute),
            GLOAM_OBSERVE(BeginCommandBuffer, begin),
            GLOAM_OBSERVE(CmdBindPipeline, bind),
            GLOAM_OBSERVE(CmdDraw, draw),
            GLOAM_OBSERVE(CmdDrawIndexed, draw),
            GLOAM_OBSERVE(CmdDrawMultiEXT, draw_many),
            GLOAM_OBSERVE(CmdDrawMultiIndexedEXT, draw_many),
            GLOAM_OBSERVE(CmdDrawIndirect, draw_indirect),
            GLOAM_OBSERVE(CmdDrawIndexedIndirect, draw_indirect),
            GLOAM_OBSERVE(CmdDrawIndirectCount, draw_indirect),
            GLOAM_OBSERVE(CmdDrawIndirectCountKHR, draw_indirect),
            GLOAM_OBSERVE(CmdDrawIndexedIndirectCount, draw_indirect),
            GLOAM_OBSERVE(CmdDrawIndexedIndirectCountKHR, draw_indirect),
            GLOAM_OBSERVE(CmdDrawMeshTasksEXT, draw_indirect),
            GLOAM_OBSERVE(CmdDrawMeshTasksIndirectEXT, draw_indirect),
            GLOAM_OBSERVE(CmdDrawMeshTasksIndirectCountEXT, draw_indirect),
            GLOAM_OBSERVE(CmdSetViewport, set_viewports_from),
            GLOAM_OBSERVE(CmdSetViewportWithCount, set_viewports),
            GLOAM_OBSERVE(CmdSetViewportWithCountEXT, set_viewports),
            GLOAM_OBSERVE(CmdSetDepthTestEnable, set_test),
            GLOAM_OBSERVE(CmdSetDepthTestEnableEXT, set_test),
            GLOAM_OBSERVE(CmdSetDepthWriteEnable, set_write),
            GLOAM_OBSERVE(CmdSetDepthWriteEnableEXT, set_write),
            GLOAM_OBSERVE(CmdSetDepthCompareOp, set_compare),
            GLOAM_OBSERVE(CmdSetDepthCompareOpEXT, set_compare),
            GLOAM_OBSERVE(CmdSetColorBlendEnableEXT, set_blend),
            GLOAM_OBSERVE(CmdBeginQuery, hold),
            GLOAM_OBSERVE(CmdBeginQueryIndexedEXT, hold),
            GLOAM_OBSERVE(CmdBeginTransformFeedbackEXT, hold),
            GLOAM_OBSERVE(CmdBeginConditionalRenderingEXT, hold),
            GLOAM_OBSERVE(CmdEndQuery, release),
            GLOAM_OBSERVE(CmdEndQueryIndexedEXT, release),
            GLOAM_OBSERVE(CmdEndTransformFeedbackEXT, release),
            GLOAM_OBSERVE(CmdEndConditionalRenderingEXT, release),
            GLOAM_OBSERVE(CmdClearAttachments, clear_attachments),
            GLOAM_OBSERVE(CmdClearDepthStencilImage, clear_image),
            GLOAM_OBSERVE(CmdBlitImage, transfer),
            GLOAM_OBSERVE(CmdCopyImage, transfer),
            GLOAM_OBSERVE(CmdResolveImage, transfer),
            GLOAM_OBSERVE(CmdBlitImage2, transfer2),
            GLOAM_OBSERVE(CmdBlitImage2KHR, transfer2),
            GLOAM_OBSERVE(CmdCopyImage2, transfer2),
            GLOAM_OBSERVE(CmdCopyImage2KHR, transfer2),
            GLOAM_OBSERVE(CmdPipelineBarrier, barrier),
            GLOAM_OBSERVE(CmdWaitEvents, barrier),
            GLOAM_OBSERVE(CmdPipelineBarrier2, barrier2),
            GLOAM_OBSERVE(CmdPipelineBarrier2KHR, barrier2),
            GLOAM_OBSERVE(CmdWaitEvents2, wait_events2),
            GLOAM_OBSERVE(CmdWaitEvents2KHR, wait_events2)};
#undef GLOAM_OBSERVE
}

}  // namespace gloam::layer
