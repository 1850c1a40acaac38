#include "render/assets.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "gpu/names.hpp"

namespace gloam::render {
namespace {

constexpr VkImageUsageFlags texture_usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

template <class Type>
std::span<const std::byte> bytes_of(const std::vector<Type>& list) {
    return std::as_bytes(std::span(list));
}

/// Fills each level from the one before. A blit of an sRGB image averages light, not codes.
void fill_levels(const gpu::Commands& commands, const gpu::Texture& texture) {
    VkImage image = texture.ref().image;
    const auto end_of = [&](std::uint32_t level) {
        return VkOffset3D{std::max(texture.size().width >> level, 1), std::max(texture.size().height >> level, 1), 1};
    };
    constexpr VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
    constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    constexpr VkImageLayout destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    for (std::uint32_t level = 1; level < texture.range().levelCount; ++level) {
        commands.transition(image, general, source, {color, level - 1, 1, 0, 1});
        commands.transition(image, general, destination, {color, level, 1, 0, 1});
        const VkImageBlit blit{
            {color, level - 1, 0, 1}, {{}, end_of(level - 1)}, {color, level, 0, 1}, {{}, end_of(level)}};
        commands.device.CmdBlitImage(commands.handle, image, source, image, destination, 1, &blit, VK_FILTER_LINEAR);
        commands.transition(image, source, general, {color, level - 1, 1, 0, 1});
        commands.transition(image, destination, general, {color, level, 1, 0, 1});
    }
}

VkSamplerAddressMode to_vulkan(Wrap wrap) {
    return wrap == Wrap::Repeat  ? VK_SAMPLER_ADDRESS_MODE_REPEAT
           : wrap == Wrap::Clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE
                                 : VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
}

}  // namespace

template <class Made, class Source, class Make>
std::shared_ptr<const Made> Assets::shared(const std::shared_ptr<const Source>& source, int variant, Make make) {
    const std::pair<const void*, int> key(source.get(), variant);
    if (const auto known = made_[key].lock()) return std::static_pointer_cast<const Made>(known);
    const auto both = std::make_shared<std::pair<std::shared_ptr<const Source>, Made>>(source, make());
    const std::shared_ptr<const Made> made(both, &both->second);
    std::erase_if(made_, [](const auto& entry) { return entry.second.expired(); });
    made_[key] = made;
    return made;
}

gpu::Buffer Assets::buffer(std::span<const std::byte> contents, VkBufferUsageFlags usage) {
    gpu::Buffer made(device_.device(), std::max<std::size_t>(contents.size(), 1),
                     usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::MemoryUse::Device);
    if (contents.empty()) return made;
    gpu::set_name(device_.device(), made,
                  usage == VK_BUFFER_USAGE_VERTEX_BUFFER_BIT  ? "vertices"
                  : usage == VK_BUFFER_USAGE_INDEX_BUFFER_BIT ? "indices"
                                                              : "material values");
    const gpu::Buffer staging(device_.device(), contents);
    device_.run([&](const gpu::Commands& commands) {
        const VkBufferCopy all{.size = contents.size()};
        raster_.CmdCopyBuffer(commands.handle, staging.handle(), made.handle(), 1, &all);
        commands.barrier(gpu::transfer_work, gpu::all_work);
    });
    return made;
}

std::shared_ptr<const Geometry> Assets::geometry(const std::shared_ptr<const Model>& model) {
    return shared<Geometry>(model, 0, [&] {
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> indices;
        std::vector<Geometry::Range> ranges;
        for (const Mesh& mesh : model->meshes) {
            ranges.push_back({static_cast<std::uint32_t>(indices.size()),
                              static_cast<std::uint32_t>(mesh.indices.size()),
                              static_cast<std::int32_t>(vertices.size())});
            vertices.insert(vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
            indices.insert(indices.end(), mesh.indices.begin(), mesh.indices.end());
        }
        return Geometry{.vertices = buffer(bytes_of(vertices), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
                        .indices = buffer(bytes_of(indices), VK_BUFFER_USAGE_INDEX_BUFFER_BIT),
                        .ranges = std::move(ranges)};
    });
}

std::shared_ptr<const Geometry> Assets::geometry(const Model& model, const Lightmap& lightmap) {
    std::vector<Vertex> vertices;
    std::vector<glm::vec2> uvs;
    std::vector<std::uint32_t> indices;
    std::vector<Geometry::Range> ranges;
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        const Mesh& mesh = model.meshes[model.parts[part].mesh];
        if (lightmap.corners.size() != model.parts.size() || lightmap.corners[part].size() != mesh.indices.size())
            fail("the bake is of other models; bake the level again");
        ranges.push_back({static_cast<std::uint32_t>(indices.size()), static_cast<std::uint32_t>(mesh.indices.size())});
        // A vertex is copied again only where it lies in another chart.
        std::vector<std::optional<std::uint32_t>> last_copy(mesh.vertices.size());
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            std::optional<std::uint32_t>& copy = last_copy[mesh.indices[corner]];
            if (!copy || uvs[*copy] != lightmap.corners[part][corner]) {
                copy = static_cast<std::uint32_t>(vertices.size());
                vertices.push_back(mesh.vertices[mesh.indices[corner]]);
                uvs.push_back(lightmap.corners[part][corner]);
            }
            indices.push_back(*copy);
        }
    }
    return std::make_shared<const Geometry>(Geometry{buffer(bytes_of(vertices), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
                                                     buffer(bytes_of(indices), VK_BUFFER_USAGE_INDEX_BUFFER_BIT),
                                                     buffer(bytes_of(uvs), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
                                                     std::move(ranges)});
}

std::shared_ptr<const gpu::Texture> Assets::texture(const std::shared_ptr<const Image>& image, bool is_srgb) {
    return shared<gpu::Texture>(image, is_srgb ? 1 : 2, [&] {
        Image white({1, 1}, PixelFormat::Rgba8);
        white.set(0, 0, glm::vec4(1));
        const Image& pixels = image ? *image : white;
        const int levels = std::bit_width(static_cast<unsigned>(std::max(pixels.size().width, pixels.size().height)));
        gpu::Texture made(device_.device(), pixels.size(), is_srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                          texture_usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, {.levels = levels});
        gpu::set_name(device_.device(), made, "material texture");
        const gpu::Buffer staging(device_.device(), pixels.bytes());
        device_.run([&](const gpu::Commands& commands) {
            commands.upload(staging, made);
            fill_levels(commands, made);
        });
        return made;
    });
}

std::shared_ptr<const gpu::Texture> Assets::plain_texture(const Image& image) {
    auto made = std::make_shared<const gpu::Texture>(device_.device(), image.size(), gpu::to_vulkan(image.format()),
                                                     texture_usage);
    const gpu::Buffer staging(device_.device(), image.bytes());
    device_.run([&](const gpu::Commands& commands) { commands.upload(staging, *made); });
    return made;
}

std::shared_ptr<const gpu::Texture> Assets::cube(const std::shared_ptr<const CubeMap>& map) {
    return shared<gpu::Texture>(map, 3, [&] {
        const std::vector<Image> black = {Image({1, 6}, PixelFormat::Rgba16f)};
        const std::vector<Image>& levels = map ? map->levels : black;
        std::vector<std::byte> bytes;
        std::vector<VkDeviceSize> offsets;
        for (const Image& level : levels) {
            if (!bytes.empty()) offsets.push_back(bytes.size());
            bytes.insert(bytes.end(), level.bytes().begin(), level.bytes().end());
        }
        const int side = levels.front().size().width;
        gpu::Texture made(device_.device(), {side, side}, VK_FORMAT_R16G16B16A16_SFLOAT, texture_usage,
                          {.levels = static_cast<int>(levels.size()), .shape = VK_IMAGE_VIEW_TYPE_CUBE, .slices = 6});
        gpu::set_name(device_.device(), made, "sky");
        const gpu::Buffer staging(device_.device(), bytes);
        device_.run([&](const gpu::Commands& commands) { commands.upload(staging, made, offsets); });
        return made;
    });
}

VkSampler Assets::sampler(const TextureUse& use) {
    // lavapipe's anisotropic filter costs more than the rest of the frame.
    const bool is_anisotropic = device_.features().samplerAnisotropy == VK_TRUE && !use.nearest &&
                                device_.info().properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    return sampler(use.wrap_u, use.wrap_v, use.nearest, is_anisotropic);
}

VkSampler Assets::sampler(Wrap wrap_u, Wrap wrap_v, bool nearest, bool is_anisotropic) {
    gpu::Owned<VkSampler>& sampler = samplers_[{wrap_u, wrap_v, nearest, is_anisotropic}];
    if (*sampler != VK_NULL_HANDLE) return *sampler;
    const gpu::Device& device = device_.device();
    sampler = device.make(device.CreateSampler, device.DestroySampler,
                          {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                           .magFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                           .minFilter = VK_FILTER_LINEAR,
                           .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                           .addressModeU = to_vulkan(wrap_u),
                           .addressModeV = to_vulkan(wrap_v),
                           .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                           .anisotropyEnable = is_anisotropic ? VK_TRUE : VK_FALSE,
                           .maxAnisotropy = std::min(8.0f, device.properties.limits.maxSamplerAnisotropy),
                           .maxLod = VK_LOD_CLAMP_NONE});
    return *sampler;
}

}  // namespace gloam::render
