#include "layer/client/pipelines.hpp"

#include "base/embedded.hpp"
#include "host/glsl_compiler.hpp"

namespace gloam {
std::span<const EmbeddedFile> client_shaders();
}

namespace gloam::client {
namespace {

Owned<VkShaderModule> load_shader(const gpu::Device& device, std::string_view name, ShaderKind kind) {
    const std::vector<std::uint32_t> code = compile_glsl(std::string(find_embedded(client_shaders(), name).text), kind);
    return device.make(
        vkCreateShaderModule, vkDestroyShaderModule,
        {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = 4 * code.size(), .pCode = code.data()});
}

}  // namespace

Pipelines::Pipelines(const gpu::Device& device) : device_(device) {
    sampler_ = device.make(vkCreateSampler, vkDestroySampler, {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
    const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                               VK_SHADER_STAGE_FRAGMENT_BIT};
    set_layout_ = device.make(
        vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding});
    const VkDescriptorPoolSize size{binding.descriptorType, 1};
    pool_ = device.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                         .maxSets = 1,
                         .poolSizeCount = 1,
                         .pPoolSizes = &size});
    VkDescriptorSetLayout set_layout = *set_layout_;
    const VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, *pool_, 1,
                                          &set_layout};
    check(vkAllocateDescriptorSets(device.handle, &set, &set_), "allocating descriptors");
    const VkPushConstantRange constants{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Shape)};
    layout_ = device.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = 1,
                           .pSetLayouts = &set_layout,
                           .pushConstantRangeCount = 1,
                           .pPushConstantRanges = &constants});
}

void Pipelines::set_texture(VkImageView view) {
    const VkDescriptorImageInfo image{*sampler_, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                     .pImageInfo = &image};
    vkUpdateDescriptorSets(device_.handle, 1, &write, 0, nullptr);
}

void Pipelines::bind(VkCommandBuffer commands, const PipelineKey& key) {
    Owned<VkPipeline>& pipeline = pipelines_[key];
    if (*pipeline == VK_NULL_HANDLE) pipeline = create(key);
    device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline);
    if (key.style != Style::Textured) return;
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *layout_, 0, 1, &set_, 0, nullptr);
}

Owned<VkPipeline> Pipelines::create(const PipelineKey& key) const {
    const std::uint32_t colors = key.color == VK_FORMAT_UNDEFINED ? 0 : 1;
    const auto vertex = load_shader(device_, "box_vertex.glsl", ShaderKind::Vertex);
    const auto fragment = load_shader(device_, key.style == Style::Textured ? "box_texture.glsl" : "box_color.glsl",
                                      ShaderKind::Fragment);
    constexpr auto stage_type = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    const std::array<VkPipelineShaderStageCreateInfo, 2> stages = {
        {{stage_type, nullptr, 0, VK_SHADER_STAGE_VERTEX_BIT, *vertex, "main"},
         {stage_type, nullptr, 0, VK_SHADER_STAGE_FRAGMENT_BIT, *fragment, "main"}}};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    // The clamp changes nothing here, but validation notices if a layer loses the feature.
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = VK_TRUE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = key.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = key.style == Style::Solid,
        .depthWriteEnable = key.style == Style::Solid,
        .depthCompareOp = key.nearer};
    const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colors,
                                                    .pAttachments = &opaque};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   states.size(), states.data()};
    const VkPipelineRenderingCreateInfo formats{
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, colors, &key.color, key.depth};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = key.pass == VK_NULL_HANDLE ? &formats : nullptr,
                                            .stageCount = 1 + colors,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = *layout_,
                                            .renderPass = key.pass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(device_.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "making a pipeline");
    return {device_.handle, pipeline, vkDestroyPipeline};
}

}  // namespace gloam::client
