#pragma once

#include "gpu/descriptor_arena.hpp"

struct ImDrawData;
struct ImFontAtlas;

namespace gloam::ui {

/// Draws Dear ImGui's triangles over a frame with a compute shader. That works on any queue, needs no render pass,
/// and blends as on an sRGB screen whatever the frame's encoding, with white at paper white.
class Painter {
public:
    /// What a frame in flight holds on to.
    struct FrameData {
        std::optional<gpu::Buffer> triangles;
        std::optional<gpu::Buffer> tiles;
    };

    /// Of draw commands that show the grey image instead of the font.
    static void* grey_texture() { return reinterpret_cast<void*>(1); }  // NOLINT(performance-no-int-to-ptr)

    static gpu::Kernel compile(const gpu::Device& device, gpu::Services& services);

    Painter(const gpu::Device& device, ImFontAtlas& font);

    /// `canvas` is both sampled and written. `grey` may be empty if nothing shows it.
    void paint(const gpu::Commands& commands, const gpu::Kernel& kernel, const gpu::DescriptorArena& descriptors,
               FrameData& frame, const ImDrawData& drawing, gpu::ImageRef canvas, Extent size, const Encoding& encoding,
               gpu::ImageRef grey);

private:
    gpu::Texture font_;
    gpu::Buffer font_upload_;
    bool is_uploaded_ = false;
};

}  // namespace gloam::ui
