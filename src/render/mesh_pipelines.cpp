#include "render/mesh_pipelines.hpp"

#include "gpu/names.hpp"
#include "graph/loop_rotation.hpp"
#include "render/scene_data.hpp"
#include "scene/model.hpp"

namespace gloam::render {

std::vector<VkDescriptorType> frame_bindings() {
    std::vector<VkDescriptorType> types = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
    types.insert(types.end(), 3, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER);
    types.insert(types.end(), 2, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    types.insert(types.end(), 5, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    return types;
}

std::span<const VkFormat> gbuffer_formats(bool has_bake) {
    // Light is in full floats, which hold starlight and the sun without a scale.
    static constexpr std::array formats = {VK_FORMAT_R16G16B16A16_UNORM, VK_FORMAT_R16G16B16A16_UNORM,
                                           VK_FORMAT_R16G16B16A16_UNORM, picture_format, picture_format};
    return std::span(formats).first(has_bake ? 5 : 4);
}

MeshPipelines::MeshPipelines(const RasterDevice& device, LocalServices& services)
    : device_(device),
      services_(services),
      shadow_pass_(device, {}, true),
      gbuffer_pass_(device, gbuffer_formats(false), false),
      baked_gbuffer_pass_(device, gbuffer_formats(true), false),
      forward_pass_(device, {&picture_format, 1}, true) {
    const gpu::Device& core = device.core;
    std::vector<Slot> frame_slots;
    for (const VkDescriptorType type : frame_bindings()) frame_slots.push_back({type});
    frame_layout_ = make_set_layout(core, frame_slots);
    material_layout_ =
        make_set_layout(core, std::array{Slot{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}, Slot{.count = map_count}});
    lightmap_layout_ = make_set_layout(core, std::array{Slot{.count = 6}});
    const std::array sets = {*frame_layout_, *material_layout_, *lightmap_layout_};
    const VkPushConstantRange constants{mesh_stages, 0, sizeof(PassConstants)};
    layout_ =
        core.make(core.CreatePipelineLayout, core.DestroyPipelineLayout,
                  {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, sets.size(), sets.data(), 1, &constants});
}

const RenderPass& MeshPipelines::pass(MeshPass pass, bool has_bake) const {
    if (pass == MeshPass::Gbuffer) return has_bake ? baked_gbuffer_pass_ : gbuffer_pass_;
    return pass == MeshPass::Shadow ? shadow_pass_ : forward_pass_;
}

VkPipeline MeshPipelines::get(const MeshPipelineKey& key) {
    if (const auto known = pipelines_.find(key); known != pipelines_.end()) return *known->second;
    const MeshShader& shader = key.shader;
    PipelineRecipe recipe{.vertex_code = services_.compile(vertex_glsl(shader), ShaderKind::Vertex),
                          .vertex_buffers = {{0, sizeof(Vertex)}},
                          .attributes = {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)}},
                          .culled = key.culled,
                          .is_clockwise = key.is_mirrored,
                          .slope_bias = shader.pass == MeshPass::Shadow ? 2.0f : 0,
                          .blends = shader.pass == MeshPass::Forward};
    if (!shader.is_solid) {
        recipe.fragment_code =
            services_.compile(with_loops_for(device_.core.profile(), fragment_glsl(shader)), ShaderKind::Fragment);
        recipe.attributes.insert(recipe.attributes.end(),
                                 {{1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
                                  {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Vertex, tangent)},
                                  {3, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Vertex, uv)},
                                  {4, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Vertex, color)}});
    }
    if (shader.has_lightmap) {
        recipe.vertex_buffers.push_back({1, sizeof(glm::vec2)});
        recipe.attributes.push_back({5, 1, VK_FORMAT_R32G32_SFLOAT, 0});
    }
    gpu::Owned<VkPipeline> made = make_pipeline(device_, pass(shader.pass, shader.has_bake), *layout_, recipe);
    gpu::set_name(device_.core, VK_OBJECT_TYPE_PIPELINE, made,
                  shader.pass == MeshPass::Shadow    ? "shadow caster"
                  : shader.pass == MeshPass::Forward ? "blended material"
                                                     : "opaque material");
    return *pipelines_.emplace(key, std::move(made)).first->second;
}

}  // namespace gloam::render
