#pragma once

#include <map>

#include "host/local_services.hpp"
#include "render/raster.hpp"
#include "render/shaders.hpp"

namespace gloam::render {

/// The bindings of scene_data.glsl. A compute pass's own follow them.
std::vector<VkDescriptorType> frame_bindings();

/// The G-buffer's images: see gbuffer.glsl.
std::span<const VkFormat> gbuffer_formats(bool has_bake);
inline constexpr VkFormat picture_format = VK_FORMAT_R32G32B32A32_SFLOAT;

struct MeshPipelineKey {
    MeshShader shader;
    VkCullModeFlags culled = VK_CULL_MODE_NONE;
    bool is_mirrored = false;

    auto operator<=>(const MeshPipelineKey&) const = default;
};

/// The passes that draw meshes, and their pipelines, each made when it is first needed.
class MeshPipelines {
public:
    MeshPipelines(const RasterDevice& device, LocalServices& services);

    VkPipeline get(const MeshPipelineKey& key);
    const RenderPass& pass(MeshPass pass, bool has_bake) const;

    VkPipelineLayout layout() const { return *layout_; }
    VkDescriptorSetLayout frame_layout() const { return *frame_layout_; }
    VkDescriptorSetLayout material_layout() const { return *material_layout_; }
    VkDescriptorSetLayout lightmap_layout() const { return *lightmap_layout_; }

private:
    const RasterDevice& device_;
    LocalServices& services_;
    RenderPass shadow_pass_;
    RenderPass gbuffer_pass_;
    RenderPass baked_gbuffer_pass_;
    RenderPass forward_pass_;
    gpu::Owned<VkDescriptorSetLayout> frame_layout_;
    gpu::Owned<VkDescriptorSetLayout> material_layout_;
    gpu::Owned<VkDescriptorSetLayout> lightmap_layout_;
    gpu::Owned<VkPipelineLayout> layout_;
    std::map<MeshPipelineKey, gpu::Owned<VkPipeline>> pipelines_;
};

inline constexpr VkShaderStageFlags mesh_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

}  // namespace gloam::render
