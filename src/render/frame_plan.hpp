#pragma once

// All that the processor works out for one view of a scene.

#include "render/device_scene.hpp"
#include "render/shadow_plan.hpp"
#include "render/view.hpp"

namespace gloam::render {

struct FramePlan {
    FramePlan(const DeviceScene& scene, const View& view, const RenderTarget& target);

    /// Where in its pixel a sample lies. The first is at the centre.
    PassConstants constants(int sample_index) const;

    FrameData frame{};
    std::vector<LightData> lights;
    std::vector<std::uint32_t> clusters;
    std::vector<FogVolumeData> volumes;
    std::vector<DrawData> draws;  ///< one for each of the scene's
    std::vector<ShadowView> shadows;
    Extent atlas;
    Camera camera;
    glm::mat4 clip_from_world{1};
    std::vector<std::uint32_t> opaque;   ///< the draws that may be seen, the nearest first
    std::vector<std::uint32_t> blended;  ///< the farthest first

private:
    ShadowScope place_draws(const DeviceScene& scene, const View& view, const Lens& lens);
    void add_lights(const DeviceScene& scene, const View& view, const ShadowScope& scope);

    Box unbaked_casters_;
};

/// The probes near a point, blended by inverse distance.
Harmonics light_at(std::span<const LightProbe> probes, glm::vec3 position, bool indirect_only);

}  // namespace gloam::render
