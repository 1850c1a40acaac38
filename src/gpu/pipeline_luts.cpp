// The part of Pipeline that brings LUTs to the device.

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

#include "gpu/pipeline.hpp"

namespace gloam::gpu {
namespace {

constexpr int curve_row = 256;

Constants constants_of(const LutTable& table) {
    Constants constants{{0, table.size}};
    for (int channel = 0; channel < 3; ++channel) {
        constants[1 + channel] = std::bit_cast<std::uint32_t>(table.scale()[channel]);
        constants[4 + channel] = std::bit_cast<std::uint32_t>(-table.low[channel] * table.scale()[channel]);
    }
    return constants;
}

/// The entries in order, with zeros after them up to `texels`.
Buffer upload_of(const Device& device, const LutTable& table, PixelFormat format, std::size_t texels) {
    // Far enough within a float's range that the effects which follow stay finite.
    const float limit = format == PixelFormat::Rgba16f ? 65504 : 1e12f;
    constexpr int width = 4096;
    Image image({width, static_cast<int>(texels / width + 1)}, format);
    for (int i = 0; const glm::vec3 entry : table.entries) {
        image.set(i % width, i / width, {glm::clamp(entry, -limit, limit), 1});
        ++i;
    }
    return {device, image.bytes()};
}

}  // namespace

std::map<ImageId, Constants> Pipeline::load_luts(Services& services) {
    std::map<std::filesystem::path, Lut> luts;
    std::map<ImageId, Constants> constants;
    for (std::size_t index = 0; index < plan_.graph.images.size(); ++index) {
        const auto id = ImageId(index);
        const GraphImage& image = plan_.graph[id];
        if (image.content == FileContent::Picture) continue;
        if (!luts.contains(image.file)) luts[image.file] = services.load_lut(image.file);
        const bool is_cube = image.content == FileContent::LutCube;
        const LutTable& table = is_cube ? luts[image.file].cube : luts[image.file].curves;

        const int side = std::max(table.size, 1);
        const Extent size = is_cube ? Extent{side, side} : Extent{curve_row, (side + curve_row - 1) / curve_row};
        const int slices = is_cube ? side : 1;
        const PixelFormat format = plan_.options.format_of(image);
        files_.try_emplace(id, device_, size, to_vulkan(format),
                           VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                           TextureOptions{.shape = VK_IMAGE_VIEW_TYPE_3D, .slices = slices});
        file_uploads_.try_emplace(id, upload_of(device_, table, format, size.area() * slices));
        constants[id] = constants_of(table);
    }
    return constants;
}

}  // namespace gloam::gpu
