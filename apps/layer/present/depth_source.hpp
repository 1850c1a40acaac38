#pragma once

#include "look/effect.hpp"
#include "present/frame_slot.hpp"
#include "scene/depth_finder.hpp"

namespace gloam::layer {

/// The scene's depth for one swapchain: it chooses the image, asks for copies of it, and turns them into metres.
class DepthSource {
public:
    /// Thumbnails stand above each other, in the order of the candidates.
    static constexpr int most_thumbnails = 8;
    static constexpr Extent thumbnail_size{192, 108};

    enum class Need { None, Scene, All };

    DepthSource(const GameDevice& device, Extent size) : device_(device), size_(size) {}

    /// From any thread.
    void add(const Segment& segment) { finder_.add(segment); }

    /// Chooses among what the frame drew, and asks for what the next frames are to copy.
    void end_frame(const TrackedImage& screen, const Effect& settings, Need need);

    const std::vector<DepthCandidate>& candidates() const { return candidates_; }
    /// The scene's image, if this frame or one just before it made a copy.
    const DepthCandidate* scene() const { return scene_ ? &*scene_ : nullptr; }

    /// R32f metres at the frame's size, from scene(). `color` is the frame, for telling which way is up.
    gpu::ImageRef resolve(FrameSlot& slot, const Toolkit& toolkit, const Effect& settings, gpu::ImageRef color);
    gpu::ImageRef draw_thumbnails(FrameSlot& slot, const Toolkit& toolkit, const Effect& settings);
    /// Frees the images. The device must have finished with them.
    void release();

private:
    DepthConstants constants_for(const DepthCandidate& candidate, const Effect& settings) const;
    gpu::ImageRef prepared(const gpu::Commands& commands, std::optional<gpu::Texture>& texture, Extent size);

    const GameDevice& device_;
    Extent size_;
    DepthFinder finder_;
    std::vector<DepthCandidate> candidates_;
    std::optional<DepthCandidate> scene_;
    std::shared_ptr<TrackedImage::Copy> scene_copy_;
    int frames_without_copy_ = 0;
    int frames_resolved_ = 0;

    std::optional<gpu::Texture> metres_;
    std::optional<gpu::Texture> thumbnails_;
    std::optional<gpu::Buffer> orientation_;
};

}  // namespace gloam::layer
