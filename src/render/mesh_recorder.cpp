#include "render/mesh_recorder.hpp"

#include <utility>

namespace gloam::render {

MeshRecorder::MeshRecorder(const RasterDevice& raster, const gpu::Commands& commands, MeshPipelines& pipelines,
                           const DeviceScene& scene, const FramePlan& plan, VkDescriptorSet frame_set,
                           bool with_surfaces)
    : raster_(raster),
      commands_(commands),
      pipelines_(pipelines),
      scene_(scene),
      plan_(plan),
      frame_set_(frame_set),
      with_surfaces_(with_surfaces) {}

void MeshRecorder::begin(MeshPass pass, VkFramebuffer framebuffer, Extent size) {
    pass_ = pass;
    pipelines_.pass(pass, scene_.baked != nullptr).begin(commands_, framebuffer, size);
    bind_set(0, frame_set_);
}

void MeshRecorder::bind_set(std::uint32_t number, VkDescriptorSet set) {
    if (set == VK_NULL_HANDLE || std::exchange(bound_sets_[number], set) == set) return;
    raster_.core.CmdBindDescriptorSets(commands_.handle, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.layout(), number,
                                       1, &set, 0, nullptr);
}

void MeshRecorder::push(const PassConstants& constants) const {
    raster_.core.CmdPushConstants(commands_.handle, pipelines_.layout(), mesh_stages, 0, sizeof constants, &constants);
}

void MeshRecorder::draw(std::uint32_t index, bool back) {
    const Draw& draw = scene_.draws[index];
    const MeshPipelineKey key = scene_.pipeline_key(draw, pass_, with_surfaces_, back);
    VkPipeline pipeline = pipelines_.get(key);
    if (std::exchange(bound_pipeline_, pipeline) != pipeline)
        raster_.core.CmdBindPipeline(commands_.handle, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (!key.shader.is_solid) {
        bind_set(1, scene_.materials[draw.material].set);
        bind_set(2, draw.lightmap);
    }
    if (std::exchange(bound_geometry_, draw.geometry) != draw.geometry) {
        const auto& [vertices, indices, uvs, ranges] = *draw.geometry;
        const std::array<VkBuffer, 2> buffers = {vertices.handle(), uvs ? uvs->handle() : VK_NULL_HANDLE};
        constexpr std::array<VkDeviceSize, 2> starts{};
        raster_.CmdBindVertexBuffers(commands_.handle, 0, uvs ? 2 : 1, buffers.data(), starts.data());
        raster_.CmdBindIndexBuffer(commands_.handle, indices.handle(), 0, VK_INDEX_TYPE_UINT32);
    }
    // The instance's number leads the shaders to the draw's data.
    raster_.CmdDrawIndexed(commands_.handle, draw.range.index_count, 1, draw.range.first_index, draw.range.first_vertex,
                           index);
}

void MeshRecorder::draw_shadows(ShadowAtlas& atlas) {
    if (atlas.drawn == plan_.shadows) return;
    begin(MeshPass::Shadow, *atlas.frame, atlas.image.size());
    for (std::size_t i = 0; i < plan_.shadows.size(); ++i) {
        const ShadowView& view = plan_.shadows[i];
        if (i < atlas.drawn.size() && atlas.drawn[i] == view) continue;
        const auto side = static_cast<std::uint32_t>(view.side);
        const VkClearRect tile{{{view.corner.x, view.corner.y}, {side, side}}, 0, 1};
        const VkClearAttachment depth{VK_IMAGE_ASPECT_DEPTH_BIT};
        set_viewport(raster_, commands_.handle, tile.rect);
        raster_.CmdClearAttachments(commands_.handle, 1, &depth, 1, &tile);
        push({view.clip_from_world});
        for (std::uint32_t index = 0; index < scene_.draws.size(); ++index) {
            const Draw& caster = scene_.draws[index];
            const bool casts = caster.placement->shadows && (!view.unbaked_only || caster.lightmap == VK_NULL_HANDLE);
            if (casts && may_be_seen(caster.bounds, view.clip_from_world * plan_.draws[index].world_from_mesh))
                draw(index);
        }
    }
    raster_.CmdEndRenderPass(commands_.handle);
    atlas.drawn = plan_.shadows;
}

void MeshRecorder::draw_opaque(const Targets& targets, const PassConstants& constants) {
    begin(MeshPass::Gbuffer, *targets.gbuffer_frame, targets.size);
    push(constants);
    for (const std::uint32_t index : plan_.opaque) draw(index);
    raster_.CmdEndRenderPass(commands_.handle);
}

void MeshRecorder::draw_blended(const Targets& targets, const PassConstants& constants) {
    if (plan_.blended.empty()) return;
    begin(MeshPass::Forward, *targets.forward_frame, targets.size);
    push(constants);
    for (const std::uint32_t index : plan_.blended) {
        if (scene_.materials[scene_.draws[index].material].source->double_sided) draw(index, true);
        draw(index);
    }
    raster_.CmdEndRenderPass(commands_.handle);
}

}  // namespace gloam::render
