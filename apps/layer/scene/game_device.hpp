#pragma once

#include <vulkan/vk_layer.h>

#include "scene/draw_state.hpp"
#include "scene/shared_map.hpp"
#include "scene/tracked_image.hpp"

namespace gloam::layer {

// What the hooks call on, beyond gpu::Device's functions.
// clang-format off
#define GLOAM_NEXT_FUNCTIONS(F) \
    F(GetDeviceProcAddr) F(GetDeviceQueue2) F(QueueSubmit2) F(QueueSubmit2KHR) F(FreeCommandBuffers) \
    F(CreateSwapchainKHR) F(DestroySwapchainKHR) F(GetSwapchainImagesKHR) F(QueuePresentKHR) \
    F(CreateRenderPass) F(CreateRenderPass2) F(CreateRenderPass2KHR) F(DestroyRenderPass) \
    F(CreateFramebuffer) F(DestroyFramebuffer) F(CreateGraphicsPipelines) \
    F(CmdBeginRenderPass) F(CmdBeginRenderPass2) F(CmdBeginRenderPass2KHR) \
    F(CmdEndRenderPass) F(CmdEndRenderPass2) F(CmdEndRenderPass2KHR) \
    F(CmdBeginRendering) F(CmdBeginRenderingKHR) F(CmdEndRendering) F(CmdEndRenderingKHR) \
    F(CmdClearAttachments) F(CmdClearDepthStencilImage) F(CmdExecuteCommands) \
    F(CmdPipelineBarrier2) F(CmdPipelineBarrier2KHR) F(CmdWaitEvents) F(CmdWaitEvents2) F(CmdWaitEvents2KHR) \
    F(CmdBlitImage2) F(CmdBlitImage2KHR) F(CmdCopyImage2) F(CmdCopyImage2KHR) F(CmdResolveImage) \
    F(CmdSetViewport) F(CmdSetViewportWithCount) F(CmdSetViewportWithCountEXT) F(CmdSetColorBlendEnableEXT) \
    F(CmdSetDepthTestEnable) F(CmdSetDepthTestEnableEXT) F(CmdSetDepthWriteEnable) F(CmdSetDepthWriteEnableEXT) \
    F(CmdSetDepthCompareOp) F(CmdSetDepthCompareOpEXT) \
    F(CmdBeginQuery) F(CmdEndQuery) F(CmdBeginQueryIndexedEXT) F(CmdEndQueryIndexedEXT) \
    F(CmdBeginTransformFeedbackEXT) F(CmdEndTransformFeedbackEXT) \
    F(CmdBeginConditionalRenderingEXT) F(CmdEndConditionalRenderingEXT) \
    F(CmdDraw) F(CmdDrawIndexed) F(CmdDrawMultiEXT) F(CmdDrawMultiIndexedEXT) F(CmdDrawIndirect) \
    F(CmdDrawIndexedIndirect) F(CmdDrawIndirectCount) F(CmdDrawIndirectCountKHR) F(CmdDrawIndexedIndirectCount) \
    F(CmdDrawIndexedIndirectCountKHR) F(CmdDrawMeshTasksEXT) F(CmdDrawMeshTasksIndirectEXT) \
    F(CmdDrawMeshTasksIndirectCountEXT)
// clang-format on

/// The functions of whatever comes after this layer.
struct NextFunctions : gpu::Device {
    NextFunctions(const gpu::Device& device, PFN_vkGetDeviceProcAddr get_function);

#define GLOAM_DECLARE(name) PFN_vk##name name = nullptr;
    GLOAM_NEXT_FUNCTIONS(GLOAM_DECLARE)
#undef GLOAM_DECLARE
};

/// A classic render pass, as far as we care.
struct RenderPassInfo {
    struct Attachment {
        VkImageLayout in_pass = VK_IMAGE_LAYOUT_UNDEFINED;
        VkImageLayout after = VK_IMAGE_LAYOUT_UNDEFINED;
        bool is_loaded = false;
    };
    struct Subpass {
        bool has_color = false;
        bool has_depth = false;
    };

    std::vector<Attachment> attachments;
    std::vector<Subpass> subpasses;
    std::optional<std::uint32_t> depth;  ///< the first subpass's that has one
    /// The same pass, loading everything, to go on after an interruption. Only for a single subpass.
    gpu::Owned<VkRenderPass> resume;
};

struct QueueInfo {
    std::uint32_t family = 0;
    VkQueueFlags flags = 0;
};

/// One of the game's devices, and what it has made.
struct GameDevice {
    explicit GameDevice(const NextFunctions& functions) : gpu(functions) {}

    gpu::Owned<VkCommandPool> make_command_pool(std::uint32_t family) const;
    VkCommandBuffer allocate_commands(VkCommandPool pool) const;

    NextFunctions gpu;
    PFN_vkSetDeviceLoaderData set_loader_data = nullptr;
    std::vector<std::uint32_t> families;  ///< that it has queues of
    std::vector<VkQueueFamilyProperties> family_properties;
    bool may_touch_depth = true;
    bool has_view_usage = false;
    bool has_separate_stencil_layouts = false;
    bool draws_upside_down_off_screen = false;  ///< as OpenGL does

    SharedMap<VkQueue, QueueInfo> queues;
    SharedMap<VkImage, std::shared_ptr<TrackedImage>> images;
    SharedMap<VkImageView, TrackedView> views;
    SharedMap<VkFramebuffer, std::shared_ptr<const std::vector<TrackedView>>> framebuffers;
    SharedMap<VkRenderPass, std::shared_ptr<const RenderPassInfo>> render_passes;
    SharedMap<VkPipeline, PipelineState> pipelines;
    std::atomic<std::uint32_t> pipelines_destroyed = 0;  ///< after which a handle may mean another pipeline
    std::atomic<std::uint64_t> presents = 1;
};

}  // namespace gloam::layer
