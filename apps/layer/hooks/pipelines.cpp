// What graphics pipelines fix of the depth test, blending and the viewport.

#include <algorithm>

#include "hooks/registry.hpp"

namespace gloam::layer {
namespace {

std::uint8_t dynamic_fields(const VkPipelineDynamicStateCreateInfo* info) {
    std::uint8_t fields = 0;
    for (const VkDynamicState state : info != nullptr ? std::span(info->pDynamicStates, info->dynamicStateCount)
                                                      : std::span<const VkDynamicState>()) {
        if (state == VK_DYNAMIC_STATE_VIEWPORT || state == VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT)
            fields |= PipelineState::Viewport;
        if (state == VK_DYNAMIC_STATE_DEPTH_COMPARE_OP) fields |= PipelineState::DepthCompare;
        if (state == VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE) fields |= PipelineState::DepthTest;
        if (state == VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE) fields |= PipelineState::DepthWrite;
        if (state == VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT) fields |= PipelineState::Blend;
    }
    return fields;
}

RenderPassInfo::Subpass attachments_of(const GameDevice& device, const VkGraphicsPipelineCreateInfo& info,
                                       bool has_output) {
    if (info.renderPass != VK_NULL_HANDLE) {
        const auto pass = device.render_passes.get(info.renderPass);
        return pass ? pass->subpasses.at(info.subpass) : RenderPassInfo::Subpass{};
    }
    // A library without the output stage does not know its formats, and must bring the depth state in any case.
    if (!has_output) return {.has_depth = true};
    const auto* formats =
        find_in_chain<VkPipelineRenderingCreateInfo>(info.pNext, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    if (formats == nullptr) return {};
    return {formats->colorAttachmentCount > 0, formats->depthAttachmentFormat != VK_FORMAT_UNDEFINED};
}

/// Vulkan lets a pointer dangle wherever its state does not apply, so each is followed only where it does.
PipelineState state_of(const GameDevice& device, const VkGraphicsPipelineCreateInfo& info) {
    PipelineState state;
    const auto* libraries =
        find_in_chain<VkPipelineLibraryCreateInfoKHR>(info.pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    for (std::uint32_t i = 0; libraries != nullptr && i < libraries->libraryCount; ++i) {
        const PipelineState part = device.pipelines.get(libraries->pLibraries[i]);
        state = {part.over(state.values), static_cast<std::uint8_t>(state.fixed | part.fixed)};
    }
    const auto* parts = find_in_chain<VkGraphicsPipelineLibraryCreateInfoEXT>(
        info.pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    const bool is_whole = (info.flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) == 0 &&
                          (libraries == nullptr || libraries->libraryCount == 0);
    const auto defines = [&](VkGraphicsPipelineLibraryFlagsEXT part) {
        return parts != nullptr ? (parts->flags & part) != 0 : is_whole;
    };
    const bool has_geometry = defines(VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT);
    const bool has_fragments = defines(VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT);
    const bool has_output = defines(VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT);
    if (!has_geometry && !has_fragments && !has_output) return state;
    if (has_geometry && info.pRasterizationState != nullptr &&
        info.pRasterizationState->rasterizerDiscardEnable == VK_TRUE)
        return state;

    const std::uint8_t dynamic = dynamic_fields(info.pDynamicState);
    const RenderPassInfo::Subpass attachments = attachments_of(device, info, has_output);
    PipelineState own;
    if (has_geometry && (dynamic & PipelineState::Viewport) == 0 && info.pViewportState != nullptr &&
        info.pViewportState->viewportCount > 0) {
        own.values.viewport = info.pViewportState->pViewports[0];
        own.fixed |= PipelineState::Viewport;
    }
    if (has_fragments)
        own.fixed |= (PipelineState::DepthCompare | PipelineState::DepthTest | PipelineState::DepthWrite) & ~dynamic;
    if (const auto* depth = has_fragments && attachments.has_depth ? info.pDepthStencilState : nullptr) {
        own.values.depth_compare = depth->depthCompareOp;
        own.values.depth_test = depth->depthTestEnable == VK_TRUE;
        own.values.depth_write = depth->depthWriteEnable == VK_TRUE;
    }
    if (has_output && (dynamic & PipelineState::Blend) == 0) {
        const auto* blend = attachments.has_color ? info.pColorBlendState : nullptr;
        own.values.blend =
            blend != nullptr && blend->attachmentCount > 0 && blend->pAttachments[0].blendEnable == VK_TRUE;
        own.fixed |= PipelineState::Blend;
    }
    return {own.over(state.values), static_cast<std::uint8_t>(state.fixed | own.fixed)};
}

VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice handle, VkPipelineCache cache, std::uint32_t count,
                                                const VkGraphicsPipelineCreateInfo* infos,
                                                const VkAllocationCallbacks* allocator, VkPipeline* made) {
    GameDevice& device = device_of(handle);
    const VkResult result = device.gpu.CreateGraphicsPipelines(handle, cache, count, infos, allocator, made);
    guarded([&] {
        for (std::uint32_t i = 0; i < count; ++i) {
            if (made[i] != VK_NULL_HANDLE) device.pipelines.put(made[i], state_of(device, infos[i]));
        }
    });
    return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_pipeline(VkDevice handle, VkPipeline pipeline,
                                            const VkAllocationCallbacks* allocator) {
    GameDevice& device = device_of(handle);
    device.pipelines.take(pipeline);
    ++device.pipelines_destroyed;
    device.gpu.DestroyPipeline(handle, pipeline, allocator);
}

}  // namespace

std::vector<Hook> pipeline_hooks() {
    return {GLOAM_HOOK(CreateGraphicsPipelines, create_pipelines), GLOAM_HOOK(DestroyPipeline, destroy_pipeline)};
}

}  // namespace gloam::layer
