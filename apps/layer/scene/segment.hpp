#pragma once

#include "scene/tracked_image.hpp"

namespace gloam::layer {

/// What was drawn against one depth image within a pass, up to the pass's end or a clear.
struct Segment {
    std::shared_ptr<TrackedImage> image;
    std::shared_ptr<TrackedImage> screen;  ///< the swapchain image that the pass draws to, if any
    std::uint32_t layer = 0;
    bool starts_cleared = false;
    bool has_color = false;

    std::uint64_t weight = 0;   ///< vertices, and some more for each draw
    std::int64_t reversed = 0;  ///< the weight tested for greater, less that tested for less
    bool writes = false;
    VkViewport viewport{};  ///< the largest

    bool is_copied = false;
    /// At the end of the command buffer; undefined if the contents are gone by then.
    VkImageLayout final_layout = VK_IMAGE_LAYOUT_UNDEFINED;

    /// Adds the draws of another part of the same segment.
    void add(const Segment& other) {
        weight += other.weight;
        reversed += other.reversed;
        writes = writes || other.writes;
        cover(other.viewport);
    }

    void cover(const VkViewport& other) {
        if (std::abs(other.width * other.height) > std::abs(viewport.width * viewport.height)) viewport = other;
    }
};

}  // namespace gloam::layer
