#include "render/device_scene.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

#include "base/error.hpp"
#include "render/scene_data.hpp"

namespace gloam::render {
namespace {

/// No device asks for more between uniform blocks.
struct alignas(256) AlignedBlock {
    MaterialBlock block;
};

MaterialBlock block_of(const Material& material) {
    MaterialBlock block{material.base_color,     material.emission,           material.metallic,
                        material.specular_color, material.specular,           material.roughness,
                        material.normal_scale,   material.occlusion_strength, material.alpha_cutoff,
                        material.unlit ? 1u : 0u};
    for (int i = 0; i < map_count; ++i) {
        const TextureUse& use = material.maps[i];
        block.map_axes[i] = {use.transform[0], use.transform[1]};
        block.map_origins[i] = {use.transform[2], use.uv_set, 0};
    }
    if (material.surface) std::ranges::copy(surface_params(*material.surface), block.params.begin());
    return block;
}

std::uint32_t set_count(const Scene& scene) {
    std::size_t count = 1;
    for (const Placement& placement : scene.placements) count += placement.materials.size() + 1;
    return static_cast<std::uint32_t>(count);
}

}  // namespace

DeviceScene::DeviceScene(const gpu::Device& device, Assets& assets, MeshPipelines& pipelines, Scene source,
                         std::shared_ptr<const BakedLight> bake, const DeviceScene* before)
    : scene(std::move(source)), baked(std::move(bake)), device_(device), pool_(device, set_count(scene)) {
    const auto& preset = scene.sky.preset;
    specular_sky = assets.cube(preset ? std::shared_ptr<const CubeMap>(preset, &preset->specular) : nullptr);
    background_sky = assets.cube(preset ? std::shared_ptr<const CubeMap>(preset, &preset->background) : nullptr);
    add_materials(assets, pipelines.material_layout());

    std::size_t first_material = 0;
    for (std::size_t index = 0; index < scene.placements.size(); ++index) {
        const Placement& placement = scene.placements[index];
        const Model& model = *placement.model;
        VkDescriptorSet lightmap = add_lightmap(assets, pipelines.lightmap_layout(), index, before);
        const auto geometry =
            lightmap != VK_NULL_HANDLE ? lightmaps_.at(index).geometry : assets.geometry(placement.model);
        held_.push_back(geometry);
        for (std::size_t i = 0; i < model.parts.size(); ++i) {
            const Part& part = model.parts[i];
            draws.push_back({.placement = &placement,
                             .geometry = geometry.get(),
                             .range = geometry->ranges[lightmap != VK_NULL_HANDLE ? i : part.mesh],
                             .transform = placement.world_from_model * part.model_from_mesh,
                             .bounds = model.meshes[part.mesh].bounds,
                             .material = first_material + model.meshes[part.mesh].material,
                             .lightmap = lightmap});
        }
        first_material += placement.materials.size();
    }
    // A mistake in a user's code is reported now, while the scene before can still be shown.
    for (const Draw& draw : draws) {
        const DeviceMaterial& material = materials[draw.material];
        const bool blends = material.source->alpha_mode == AlphaMode::Blend;
        if (!material.surface.empty())
            pipelines.get(pipeline_key(draw, blends ? MeshPass::Forward : MeshPass::Gbuffer, true));
    }
}

void DeviceScene::add_materials(Assets& assets, VkDescriptorSetLayout layout) {
    std::vector<AlignedBlock> blocks;
    for (const Placement& placement : scene.placements) {
        for (const Material& material : placement.materials) {
            blocks.push_back({block_of(material)});
            materials.push_back(
                {&material, pool_.allocate(layout), 0, material.surface ? surface_glsl(*material.surface) : ""});
        }
    }
    material_blocks_ = assets.buffer(std::as_bytes(std::span(blocks)), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    for (std::size_t index = 0; index < materials.size(); ++index) {
        DeviceMaterial& material = materials[index];
        std::array<VkDescriptorImageInfo, map_count> images{};
        for (int i = 0; i < map_count; ++i) {
            const TextureUse& use = material.source->maps[i];
            const auto texture = assets.texture(use.image, is_srgb(Map(i)));
            held_.push_back(texture);
            images[i] = {assets.sampler(use), texture->ref().view, VK_IMAGE_LAYOUT_GENERAL};
            material.maps |= use.image ? 1u << i : 0;
        }
        gpu::write_descriptor(device_, material.set, 0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                              {material_blocks_->handle(), index * sizeof(AlignedBlock), sizeof(MaterialBlock)});
        write_samplers(device_, material.set, 1, images);
    }
}

VkDescriptorSet DeviceScene::add_lightmap(Assets& assets, VkDescriptorSetLayout layout, std::size_t placement,
                                          const DeviceScene* before) {
    if (!baked || placement >= baked->lightmaps.size() || !baked->lightmaps[placement]) return VK_NULL_HANDLE;
    const Lightmap& source = *baked->lightmaps[placement];
    const auto& model = scene.placements[placement].model;
    const bool is_known = before != nullptr && before->baked == baked && before->lightmaps_.contains(placement) &&
                          before->scene.placements[placement].model == model;
    DeviceLightmap& lightmap = lightmaps_[placement] =
        is_known ? before->lightmaps_.at(placement) : DeviceLightmap{assets.geometry(*model, source)};
    if (!is_known) {
        const auto upload = [&](const LightmapSide& side) {
            return std::array{assets.plain_texture(side.direct), assets.plain_texture(side.indirect),
                              assets.plain_texture(side.sun_mask)};
        };
        const auto front = upload(source);
        std::ranges::copy(front, lightmap.images.begin());
        std::ranges::copy(source.back ? upload(*source.back) : front, lightmap.images.begin() + front.size());
    }
    std::vector<VkDescriptorImageInfo> images;
    images.reserve(lightmap.images.size());
    for (const auto& image : lightmap.images)
        images.push_back({assets.clamping_sampler(), image->ref().view, VK_IMAGE_LAYOUT_GENERAL});
    VkDescriptorSet set = pool_.allocate(layout);
    write_samplers(device_, set, 0, images);
    return set;
}

MeshPipelineKey DeviceScene::pipeline_key(const Draw& draw, MeshPass pass, bool with_surface, bool back) const {
    const DeviceMaterial& material = materials[draw.material];
    const AlphaMode alpha = material.source->alpha_mode;
    MeshShader shader{.pass = pass, .is_solid = pass == MeshPass::Shadow && alpha == AlphaMode::Opaque};
    if (shader.is_solid) return {shader};
    shader.maps = material.maps;
    shader.is_masked = alpha == AlphaMode::Mask;
    if (with_surface) shader.surface = material.surface;
    // Both sides cast shadows, so that a room of single sheets keeps the sun out.
    if (pass == MeshPass::Shadow) return {shader};
    shader.has_bake = baked != nullptr;
    shader.has_lightmap = draw.lightmap != VK_NULL_HANDLE;
    shader.has_probes = baked && !shader.has_lightmap && !baked->probes.empty();
    const bool both_sides = material.source->double_sided && pass == MeshPass::Gbuffer;
    return {.shader = shader,
            .culled = static_cast<VkCullModeFlags>(both_sides ? VK_CULL_MODE_NONE
                                                   : back     ? VK_CULL_MODE_FRONT_BIT
                                                              : VK_CULL_MODE_BACK_BIT),
            .is_mirrored = glm::determinant(glm::mat3(draw.transform)) < 0};
}

}  // namespace gloam::render
