#pragma once

#include "render/frame_plan.hpp"
#include "render/targets.hpp"

namespace gloam::render {

/// Records one frame's passes that draw meshes.
class MeshRecorder {
public:
    MeshRecorder(const RasterDevice& raster, const gpu::Commands& commands, MeshPipelines& pipelines,
                 const DeviceScene& scene, const FramePlan& plan, VkDescriptorSet frame_set, bool with_surfaces);

    /// Draws the views that the atlas does not hold already.
    void draw_shadows(ShadowAtlas& atlas);
    void draw_opaque(const Targets& targets, const PassConstants& constants);
    void draw_blended(const Targets& targets, const PassConstants& constants);

private:
    void begin(MeshPass pass, VkFramebuffer framebuffer, Extent size);
    void push(const PassConstants& constants) const;
    void draw(std::uint32_t index, bool back = false);
    void bind_set(std::uint32_t number, VkDescriptorSet set);

    const RasterDevice& raster_;
    const gpu::Commands& commands_;
    MeshPipelines& pipelines_;
    const DeviceScene& scene_;
    const FramePlan& plan_;
    VkDescriptorSet frame_set_;
    bool with_surfaces_;

    MeshPass pass_ = MeshPass::Shadow;
    VkPipeline bound_pipeline_ = VK_NULL_HANDLE;
    const Geometry* bound_geometry_ = nullptr;
    std::array<VkDescriptorSet, 3> bound_sets_{};
};

}  // namespace gloam::render
