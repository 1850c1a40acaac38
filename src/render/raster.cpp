#include "render/raster.hpp"

#include <array>

namespace gloam::render {
namespace {

std::uint32_t count_of(const auto& list) {
    return static_cast<std::uint32_t>(std::size(list));
}

}  // namespace

RasterDevice::RasterDevice(const gpu::Device& device) : core(device) {
#define GLOAM_LOAD(name) name = reinterpret_cast<PFN_vk##name>(device.find_function(device.handle, "vk" #name));
    GLOAM_RASTER_FUNCTIONS(GLOAM_LOAD);
#undef GLOAM_LOAD
}

RenderPass::RenderPass(const RasterDevice& device, std::span<const VkFormat> colors, bool keeps, bool has_depth)
    : device_(device), color_count_(count_of(colors)) {
    std::vector<VkAttachmentDescription> attachments;
    std::vector<VkAttachmentReference> references;
    const auto add = [&](VkFormat format, VkAttachmentLoadOp fresh, VkImageLayout layout) {
        references.push_back({count_of(attachments), layout});
        attachments.push_back({.format = format,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .loadOp = keeps ? VK_ATTACHMENT_LOAD_OP_LOAD : fresh,
                               .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                               .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                               .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                               .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                               .finalLayout = VK_IMAGE_LAYOUT_GENERAL});
    };
    for (const VkFormat format : colors)
        add(format, VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    if (has_depth) add(depth_format, VK_ATTACHMENT_LOAD_OP_CLEAR, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);

    const VkSubpassDescription subpass{.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       .colorAttachmentCount = color_count_,
                                       .pColorAttachments = references.data(),
                                       .pDepthStencilAttachment = has_depth ? &references.back() : nullptr};
    const auto [stages, access] = gpu::all_work;
    constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
    const std::array<VkSubpassDependency, 2> waits = {{{VK_SUBPASS_EXTERNAL, 0, stages, drawing, access, access},
                                                       {0, VK_SUBPASS_EXTERNAL, drawing, stages, access, access}}};
    pass_ = device.core.make(device.CreateRenderPass, device.DestroyRenderPass,
                             {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                              .attachmentCount = count_of(attachments),
                              .pAttachments = attachments.data(),
                              .subpassCount = 1,
                              .pSubpasses = &subpass,
                              .dependencyCount = count_of(waits),
                              .pDependencies = waits.data()});
}

gpu::Owned<VkFramebuffer> RenderPass::framebuffer(std::span<const VkImageView> images, Extent size) const {
    return device_.core.make(device_.CreateFramebuffer, device_.DestroyFramebuffer,
                             {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                              .renderPass = *pass_,
                              .attachmentCount = count_of(images),
                              .pAttachments = images.data(),
                              .width = static_cast<std::uint32_t>(size.width),
                              .height = static_cast<std::uint32_t>(size.height),
                              .layers = 1});
}

void RenderPass::begin(const gpu::Commands& commands, VkFramebuffer framebuffer, Extent size) const {
    const std::vector<VkClearValue> zeros(color_count_ + 1);
    const VkRect2D area{{}, {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)}};
    const VkRenderPassBeginInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, *pass_, framebuffer, area, count_of(zeros), zeros.data()};
    device_.CmdBeginRenderPass(commands.handle, &info, VK_SUBPASS_CONTENTS_INLINE);
    set_viewport(device_, commands.handle, area);
}

void set_viewport(const RasterDevice& device, VkCommandBuffer commands, VkRect2D area) {
    const VkViewport viewport{static_cast<float>(area.offset.x),
                              static_cast<float>(area.offset.y),
                              static_cast<float>(area.extent.width),
                              static_cast<float>(area.extent.height),
                              0,
                              1};
    device.CmdSetViewport(commands, 0, 1, &viewport);
    device.CmdSetScissor(commands, 0, 1, &area);
}

gpu::Owned<VkPipeline> make_pipeline(const RasterDevice& device, const RenderPass& pass, VkPipelineLayout layout,
                                     const PipelineRecipe& recipe) {
    const gpu::Device& core = device.core;
    std::vector<gpu::Owned<VkShaderModule>> modules;
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    const auto add_stage = [&](const std::vector<std::uint32_t>& code, VkShaderStageFlagBits stage) {
        if (code.empty()) return;
        modules.push_back(core.make(core.CreateShaderModule, core.DestroyShaderModule,
                                    {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size() * sizeof(std::uint32_t),
                                     .pCode = code.data()}));
        stages.push_back(
            {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, *modules.back(), "main"});
    };
    add_stage(recipe.vertex_code, VK_SHADER_STAGE_VERTEX_BIT);
    add_stage(recipe.fragment_code, VK_SHADER_STAGE_FRAGMENT_BIT);

    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = count_of(recipe.vertex_buffers),
                                                     .pVertexBindingDescriptions = recipe.vertex_buffers.data(),
                                                     .vertexAttributeDescriptionCount = count_of(recipe.attributes),
                                                     .pVertexAttributeDescriptions = recipe.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = recipe.culled,
        .frontFace = recipe.is_clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = recipe.slope_bias != 0 ? VK_TRUE : VK_FALSE,
        .depthBiasSlopeFactor = -recipe.slope_bias,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = recipe.blends ? VK_FALSE : VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    constexpr VkColorComponentFlags rgba = 0xf;
    const std::vector<VkPipelineColorBlendAttachmentState> targets(
        pass.color_count(), {.blendEnable = recipe.blends ? VK_TRUE : VK_FALSE,
                             .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                             .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                             .colorWriteMask = rgba});
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = count_of(targets),
                                                    .pAttachments = targets.data()};
    constexpr std::array changing = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   count_of(changing), changing.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = count_of(stages),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout,
                                            .renderPass = pass.handle()};
    VkPipeline made = VK_NULL_HANDLE;
    gpu::check(device.CreateGraphicsPipelines(core.handle, VK_NULL_HANDLE, 1, &info, nullptr, &made),
               "compiling a material");
    return {core.handle, made, core.DestroyPipeline};
}

gpu::Owned<VkDescriptorSetLayout> make_set_layout(const gpu::Device& device, std::span<const Slot> slots) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const auto& [type, count] : slots)
        bindings.push_back(
            {count_of(bindings), type, count, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT});
    return device.make(
        device.CreateDescriptorSetLayout, device.DestroyDescriptorSetLayout,
        {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, count_of(bindings), bindings.data()});
}

SetPool::SetPool(const gpu::Device& device, std::uint32_t sets) : device_(device) {
    const std::array<VkDescriptorPoolSize, 5> sizes = {{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sets},
                                                        {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, 3 * sets},
                                                        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2 * sets},
                                                        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 12 * sets},
                                                        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 5 * sets}}};
    pool_ =
        device.make(device.CreateDescriptorPool, device.DestroyDescriptorPool,
                    {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, sets, count_of(sizes), sizes.data()});
}

VkDescriptorSet SetPool::allocate(VkDescriptorSetLayout layout) const {
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, *pool_, 1, &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    gpu::check(device_.AllocateDescriptorSets(device_.handle, &info, &set), "allocating descriptors");
    return set;
}

void SetPool::reset() const {
    gpu::check(device_.ResetDescriptorPool(device_.handle, *pool_, 0), "freeing descriptors");
}

void write_samplers(const gpu::Device& device, VkDescriptorSet set, std::uint32_t binding,
                    std::span<const VkDescriptorImageInfo> images) {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding,
                                     .descriptorCount = count_of(images),
                                     .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                     .pImageInfo = images.data()};
    device.UpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
}

}  // namespace gloam::render
