#pragma once

#include "render/assets.hpp"
#include "render/mesh_pipelines.hpp"
#include "scene/scene.hpp"

namespace gloam::render {

/// A material with its descriptors, and what its shaders depend on.
struct DeviceMaterial {
    const Material* source = nullptr;
    VkDescriptorSet set = VK_NULL_HANDLE;
    unsigned maps = 0;
    std::string surface;
};

/// One part of one placement.
struct Draw {
    const Placement* placement = nullptr;
    const Geometry* geometry = nullptr;
    Geometry::Range range;
    glm::mat4 transform{1};  ///< to the world, or to the camera's space
    Box bounds;              ///< in its mesh's space
    std::size_t material = 0;
    VkDescriptorSet lightmap = VK_NULL_HANDLE;
};

/// A scene, ready to draw.
class DeviceScene {
public:
    /// `before` is the scene that this replaces, if any.
    DeviceScene(const gpu::Device& device, Assets& assets, MeshPipelines& pipelines, Scene source,
                std::shared_ptr<const BakedLight> bake, const DeviceScene* before);
    DeviceScene(const DeviceScene&) = delete;
    DeviceScene& operator=(const DeviceScene&) = delete;

    /// The pipeline for a draw in a pass. A two-sided blended one is drawn twice, and its back first.
    MeshPipelineKey pipeline_key(const Draw& draw, MeshPass pass, bool with_surface, bool back = false) const;

    const Scene scene;
    const std::shared_ptr<const BakedLight> baked;
    std::vector<DeviceMaterial> materials;
    std::vector<Draw> draws;
    std::shared_ptr<const gpu::Texture> specular_sky;
    std::shared_ptr<const gpu::Texture> background_sky;

private:
    struct DeviceLightmap {
        std::shared_ptr<const Geometry> geometry;
        std::array<std::shared_ptr<const gpu::Texture>, 6> images;  ///< the front's, and then the back's
    };

    void add_materials(Assets& assets, VkDescriptorSetLayout layout);
    VkDescriptorSet add_lightmap(Assets& assets, VkDescriptorSetLayout layout, std::size_t placement,
                                 const DeviceScene* before);

    const gpu::Device& device_;
    SetPool pool_;
    std::optional<gpu::Buffer> material_blocks_;
    std::vector<std::shared_ptr<const void>> held_;
    std::map<std::size_t, DeviceLightmap> lightmaps_;  ///< by placement
};

}  // namespace gloam::render
