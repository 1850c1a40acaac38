#pragma once

#include <map>

#include "host/own_device.hpp"
#include "lighting/preset.hpp"
#include "render/raster.hpp"
#include "scene/baked_light.hpp"
#include "scene/model.hpp"

namespace gloam::render {

/// All of a model's triangles.
struct Geometry {
    struct Range {
        std::uint32_t first_index = 0;
        std::uint32_t index_count = 0;
        std::int32_t first_vertex = 0;
    };

    gpu::Buffer vertices;
    gpu::Buffer indices;
    std::optional<gpu::Buffer> lightmap_uvs;
    std::vector<Range> ranges;  ///< for each mesh; with a lightmap, for each part
};

/// Copies of models, textures and skies on the device. Each is made once, and lasts as long as someone holds it.
class Assets {
public:
    Assets(OwnDevice& device, const RasterDevice& raster) : device_(device), raster_(raster) {}

    std::shared_ptr<const Geometry> geometry(const std::shared_ptr<const Model>& model);
    std::shared_ptr<const Geometry> geometry(const Model& model, const Lightmap& lightmap);
    /// With all its levels. None gives one white pixel.
    std::shared_ptr<const gpu::Texture> texture(const std::shared_ptr<const Image>& image, bool is_srgb);
    std::shared_ptr<const gpu::Texture> plain_texture(const Image& image);
    /// None gives a black one.
    std::shared_ptr<const gpu::Texture> cube(const std::shared_ptr<const CubeMap>& map);

    gpu::Buffer buffer(std::span<const std::byte> contents, VkBufferUsageFlags usage);
    VkSampler sampler(const TextureUse& use);
    /// Linear within and between levels, for what is no material's texture.
    VkSampler clamping_sampler() { return sampler(Wrap::Clamp, Wrap::Clamp, false, false); }

private:
    /// What was made from a source, which it keeps alive so that its address names nothing else.
    template <class Made, class Source, class Make>
    std::shared_ptr<const Made> shared(const std::shared_ptr<const Source>& source, int variant, Make make);

    VkSampler sampler(Wrap wrap_u, Wrap wrap_v, bool nearest, bool is_anisotropic);

    OwnDevice& device_;
    const RasterDevice& raster_;
    std::map<std::pair<const void*, int>, std::weak_ptr<const void>> made_;
    std::map<std::tuple<Wrap, Wrap, bool, bool>, gpu::Owned<VkSampler>> samplers_;
};

}  // namespace gloam::render
