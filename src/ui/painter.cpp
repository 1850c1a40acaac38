#include "ui/painter.hpp"

#include <imgui.h>
#include <glm/common.hpp>
#include <glm/mat3x4.hpp>

#include <algorithm>
#include <array>

#include "color/transfer.hpp"

namespace gloam {
std::span<const EmbeddedFile> ui_shaders();
}

namespace gloam::ui {
namespace {

constexpr int tile_side = 16;

// These match painter.glsl.
struct Triangle {
    std::array<glm::vec4, 3> corners;
    glm::uvec4 colors;
    glm::vec4 clip;
};

struct Constants {
    glm::mat3x4 to_rec709;
    glm::mat3x4 from_rec709;
    int transfer;
    float white;
};

Image font_image(ImFontAtlas& font) {
    unsigned char* pixels = nullptr;
    Extent size;
    font.GetTexDataAsAlpha8(&pixels, &size.width, &size.height);
    Image image(size, PixelFormat::R8);
    std::ranges::copy(std::as_bytes(std::span(pixels, size.area())), image.bytes().begin());
    return image;
}

std::vector<Triangle> triangles_of(const ImDrawData& drawing, Extent size) {
    const float scale = drawing.FramebufferScale.x;
    std::vector<Triangle> triangles;
    for (const ImDrawList* list : std::span(drawing.CmdLists, drawing.CmdListsCount)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            for (unsigned first = command.IdxOffset; first < command.IdxOffset + command.ElemCount; first += 3) {
                Triangle& triangle = triangles.emplace_back();
                for (int i = 0; i < 3; ++i) {
                    const ImDrawVert& vertex = list->VtxBuffer[command.VtxOffset + list->IdxBuffer[first + i]];
                    triangle.corners[i] = {vertex.pos.x * scale, vertex.pos.y * scale, vertex.uv.x, vertex.uv.y};
                    triangle.colors[i] = vertex.col;
                }
                triangle.colors.w = command.TextureId == Painter::grey_texture() ? 1 : 0;
                triangle.clip = glm::clamp(glm::vec4(clip.x, clip.y, clip.z, clip.w) * scale, glm::vec4(0),
                                           glm::vec4(size.width, size.height, size.width, size.height));
            }
        }
    }
    return triangles;
}

/// The tiles that something covers, as (x | y << 16, first, end), and then their triangles' indices in drawing order.
std::vector<std::uint32_t> bin(const std::vector<Triangle>& triangles, int& tile_count) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const auto& [corners, colors, clip] = triangles[index];
        const glm::vec2 low =
            glm::max(glm::vec2(glm::min(corners[0], glm::min(corners[1], corners[2]))), glm::vec2(clip));
        const glm::vec2 high =
            glm::min(glm::vec2(glm::max(corners[0], glm::max(corners[1], corners[2]))), glm::vec2(clip.z, clip.w));
        if (!(low.x < high.x) || !(low.y < high.y)) continue;
        for (int y = static_cast<int>(low.y) / tile_side; y * tile_side < high.y; ++y) {
            for (int x = static_cast<int>(low.x) / tile_side; x * tile_side < high.x; ++x)
                entries.emplace_back(x | y << 16, index);
        }
    }
    std::ranges::sort(entries);

    std::vector<std::uint32_t> words;
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (i == 0 || entries[i].first != entries[i - 1].first) words.insert(words.end(), {entries[i].first, i, i});
        ++words.back();
    }
    tile_count = static_cast<int>(words.size() / 3);
    for (const auto& entry : entries) words.push_back(entry.second);
    return words;
}

VkBuffer filled(const gpu::Device& device, std::optional<gpu::Buffer>& buffer, std::span<const std::byte> bytes) {
    if (!buffer || buffer->mapped().size() < bytes.size()) {
        buffer.emplace(device, 2 * bytes.size(), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, gpu::MemoryUse::Upload);
    }
    std::ranges::copy(bytes, buffer->mapped().begin());
    return buffer->handle();
}

}  // namespace

gpu::Kernel Painter::compile(const gpu::Device& device, gpu::Services& services) {
    constexpr VkDescriptorType sampled = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    constexpr VkDescriptorType buffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const std::string glsl = std::string("#version 450\n")
                                 .append(find_embedded(color_shaders(), "transfer.glsl").text)
                                 .append(find_embedded(ui_shaders(), "painter.glsl").text);
    return {device,
            services,
            glsl,
            {sampled, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sampled, sampled, buffer, buffer},
            sizeof(Constants)};
}

Painter::Painter(const gpu::Device& device, ImFontAtlas& font)
    : font_(device, font_image(font).size(), VK_FORMAT_R8_UNORM,
            VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT),
      font_upload_(device, font_image(font).bytes()) {}

void Painter::paint(const gpu::Commands& commands, const gpu::Kernel& kernel, const gpu::DescriptorArena& descriptors,
                    FrameData& frame, const ImDrawData& drawing, gpu::ImageRef canvas, Extent size,
                    const Encoding& encoding, gpu::ImageRef grey) {
    const std::vector<Triangle> triangles = triangles_of(drawing, size);
    int tile_count = 0;
    const std::vector<std::uint32_t> tiles = bin(triangles, tile_count);
    if (tile_count == 0) return;
    if (!std::exchange(is_uploaded_, true)) commands.upload(font_upload_, font_);

    const Constants constants{glm::mat3x4(primaries_conversion(encoding.primaries, Primaries::Rec709)),
                              glm::mat3x4(primaries_conversion(Primaries::Rec709, encoding.primaries)),
                              static_cast<int>(encoding.transfer), encoding.white_luminance};
    descriptors.dispatch(commands, kernel,
                         {gpu::Sampled{canvas}, gpu::Written{canvas}, gpu::Sampled{font_.ref()},
                          gpu::Sampled{grey.view != VK_NULL_HANDLE ? grey : font_.ref()},
                          filled(commands.device, frame.triangles, std::as_bytes(std::span(triangles))),
                          filled(commands.device, frame.tiles, std::as_bytes(std::span(tiles)))},
                         &constants, {std::min(tile_count, 0xffff), 1});
}

}  // namespace gloam::ui
