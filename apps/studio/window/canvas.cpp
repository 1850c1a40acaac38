#include "window/canvas.hpp"

#include <imgui.h>
#include <glm/common.hpp>

#include <algorithm>
#include <set>

#include "base/digest.hpp"
#include "gpu/names.hpp"

namespace gloam {
std::span<const EmbeddedFile> studio_shaders();
}

namespace gloam::studio {
namespace {

constexpr std::uint32_t most_sprites = 256;

std::span<ImDrawList* const> lists_of(const ImDrawData& drawing) {
    return {drawing.CmdLists, static_cast<std::size_t>(drawing.CmdListsCount)};
}

std::set<Sprite*> sprites_of(const ImDrawData& drawing) {
    std::set<Sprite*> sprites;
    for (const ImDrawList* list : lists_of(drawing)) {
        for (const ImDrawCmd& command : list->CmdBuffer) sprites.insert(static_cast<Sprite*>(command.TextureId));
    }
    return sprites;
}

std::string digest_of(const ImDrawData& drawing) {
    Digest digest;
    digest.add_values(drawing.DisplaySize);
    for (const ImDrawList* list : lists_of(drawing)) digest.add_all(list->VtxBuffer).add_all(list->CmdBuffer);
    return digest.text();
}

gpu::Owned<VkPipelineLayout> make_layout(const gpu::Device& device, VkDescriptorSetLayout set) {
    const VkPushConstantRange window_size{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(ImVec2)};
    return device.make(device.CreatePipelineLayout, device.DestroyPipelineLayout,
                       {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set, 1, &window_size});
}

render::PipelineRecipe recipe(LocalServices& services, std::string_view fragment_shader) {
    const auto compile = [&](std::string_view name, ShaderKind kind) {
        return services.compile(std::string(find_embedded(studio_shaders(), name).text), kind);
    };
    return {.vertex_code = compile("corner.glsl", ShaderKind::Vertex),
            .fragment_code = compile(fragment_shader, ShaderKind::Fragment),
            .vertex_buffers = {{0, sizeof(ImDrawVert)}},
            .attributes = {{0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, pos)},
                           {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, uv)},
                           {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ImDrawVert, col)}},
            .blends = fragment_shader == "shape.glsl"};
}

}  // namespace

Canvas::Canvas(OwnDevice& device, LocalServices& services, const Window& window)
    : device_(device.device()),
      raster_(device_),
      swapchain_(device, window),
      pass_(raster_, std::array{swapchain_.format()}, false, false),
      set_layout_(render::make_set_layout(device_, std::array{render::Slot{}})),
      layout_(make_layout(device_, *set_layout_)),
      shapes_(render::make_pipeline(raster_, pass_, *layout_, recipe(services, "shape.glsl"))),
      pictures_(render::make_pipeline(raster_, pass_, *layout_, recipe(services, "picture.glsl"))),
      sampler_(gpu::make_sampler(device_, VK_FILTER_LINEAR)),
      sets_(device_, most_sprites) {
    gpu::set_name(device_, VK_OBJECT_TYPE_PIPELINE, shapes_, "interface shapes");
    gpu::set_name(device_, VK_OBJECT_TYPE_PIPELINE, pictures_, "interface pictures");
}

bool Canvas::paint(const ImDrawData& drawing, const Sprite& font, bool is_damaged) {
    const Extent size{static_cast<int>(std::lround(drawing.DisplaySize.x * drawing.FramebufferScale.x)),
                      static_cast<int>(std::lround(drawing.DisplaySize.y * drawing.FramebufferScale.y))};
    const std::set<Sprite*> sprites = sprites_of(drawing);
    std::string digest = digest_of(drawing);
    if (size.area() == 0 || (!is_damaged && digest == shown_ && std::ranges::all_of(sprites, &Sprite::is_uploaded_)))
        return true;

    ++paintings_;
    const bool is_shown =
        swapchain_.present(size, [&](const gpu::Commands& commands, gpu::ImageRef window, Extent actual) {
            const gpu::Label label(commands, "studio window");
            for (Sprite* sprite : sprites) prepare(commands, *sprite);
            fit(commands, actual);
            draw(commands, drawing, font);
            commands.copy(target_->ref(), window, actual);
        });
    shown_ = is_shown ? std::move(digest) : "";
    return is_shown;
}

void Canvas::prepare(const gpu::Commands& commands, Sprite& sprite) const {
    if (sprite.is_uploaded_) return;
    const Image& image = *sprite.image_;
    if (!sprite.texture_) {
        sprite.staging_.emplace(device_, image.bytes().size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                gpu::MemoryUse::Upload);
        sprite.texture_.emplace(device_, image.size(), gpu::to_vulkan(image.format()),
                                VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    }
    std::ranges::copy(image.bytes(), sprite.staging_->mapped().begin());
    commands.upload(*sprite.staging_, *sprite.texture_);
    sprite.is_uploaded_ = true;
}

void Canvas::fit(const gpu::Commands& commands, Extent size) {
    if (target_ && target_->size() == size) return;
    framebuffer_ = {};
    target_.emplace(device_, size, swapchain_.format(),
                    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    gpu::set_name(device_, *target_, "interface");
    commands.initialize(*target_);
    framebuffer_ = pass_.framebuffer(std::array{target_->ref().view}, size);
}

void Canvas::bind_triangles(const gpu::Commands& commands, const ImDrawData& drawing) {
    const VkDeviceSize vertex_bytes = drawing.TotalVtxCount * sizeof(ImDrawVert);
    const std::size_t bytes = vertex_bytes + (drawing.TotalIdxCount + 1) * sizeof(ImDrawIdx);
    if (!triangles_ || triangles_->mapped().size() < bytes)
        triangles_.emplace(device_, 2 * bytes, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                           gpu::MemoryUse::Upload);
    auto end = triangles_->mapped().begin();
    for (const ImDrawList* list : lists_of(drawing))
        end = std::ranges::copy(std::as_bytes(std::span(list->VtxBuffer)), end).out;
    for (const ImDrawList* list : lists_of(drawing))
        end = std::ranges::copy(std::as_bytes(std::span(list->IdxBuffer)), end).out;
    VkBuffer buffer = triangles_->handle();
    const VkDeviceSize start = 0;
    raster_.CmdBindVertexBuffers(commands.handle, 0, 1, &buffer, &start);
    raster_.CmdBindIndexBuffer(commands.handle, buffer, vertex_bytes, VK_INDEX_TYPE_UINT16);
}

void Canvas::draw(const gpu::Commands& commands, const ImDrawData& drawing, const Sprite& font) {
    sets_.reset();
    std::map<const void*, VkDescriptorSet> sets;
    for (const Sprite* sprite : sprites_of(drawing)) {
        sets[sprite] = sets_.allocate(*set_layout_);
        gpu::write_descriptor(device_, sets[sprite], 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                              sprite->texture_->ref(), *sampler_);
    }
    const Extent size = target_->size();
    pass_.begin(commands, *framebuffer_, size);
    const ImVec4& backdrop = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    const VkClearAttachment color{VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{backdrop.x, backdrop.y, backdrop.z, 1}}}};
    const VkClearRect all{
        {{}, {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)}}, 0, 1};
    raster_.CmdClearAttachments(commands.handle, 1, &color, 1, &all);
    bind_triangles(commands, drawing);
    device_.CmdPushConstants(commands.handle, *layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(ImVec2),
                             &drawing.DisplaySize);

    constexpr VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    for (int first_vertex = 0, first_index = 0; const ImDrawList* list : lists_of(drawing)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const auto& [left, top, right, bottom] = command.ClipRect;
            const glm::ivec4 clip =
                glm::clamp(glm::vec4(left, top, right, bottom) * drawing.FramebufferScale.x, glm::vec4(0),
                           glm::vec4(size.width, size.height, size.width, size.height));
            if (clip.x >= clip.z || clip.y >= clip.w) continue;
            const VkRect2D scissor{
                {clip.x, clip.y},
                {static_cast<std::uint32_t>(clip.z - clip.x), static_cast<std::uint32_t>(clip.w - clip.y)}};
            raster_.CmdSetScissor(commands.handle, 0, 1, &scissor);
            device_.CmdBindPipeline(commands.handle, graphics, command.TextureId == &font ? *shapes_ : *pictures_);
            device_.CmdBindDescriptorSets(commands.handle, graphics, *layout_, 0, 1, &sets[command.TextureId], 0,
                                          nullptr);
            raster_.CmdDrawIndexed(commands.handle, command.ElemCount, 1, first_index + command.IdxOffset,
                                   first_vertex + command.VtxOffset, 0);
        }
        first_vertex += list->VtxBuffer.Size;
        first_index += list->IdxBuffer.Size;
    }
    raster_.CmdEndRenderPass(commands.handle);
}

}  // namespace gloam::studio
