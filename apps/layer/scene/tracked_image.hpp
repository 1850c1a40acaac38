#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "gpu/commands.hpp"

namespace gloam::layer {

struct GameDevice;

/// How far a frame has come on the image that will be presented.
enum class ScreenPhase { Empty, Scene, Hud };

/// One of the game's attachment or swapchain images.
struct TrackedImage {
    /// Our copy of it, which lives as long as the image or a frame that reads it.
    struct Copy {
        gpu::Texture texture;
        std::map<std::uint32_t, gpu::Owned<VkCommandPool>> pools;  // by queue family
        std::map<std::tuple<std::uint32_t, VkImageLayout, std::uint32_t>, VkCommandBuffer>
            commands;  // and layout, layer
    };

    VkImage handle = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;  ///< of the copy
    Extent size;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImageUsageFlags view_usage = 0;  ///< if we added usages: those that the game asked for
    std::string depth_name;            ///< such as "1920x1080 D32 4xMSAA"
    bool is_screen = false;
    std::atomic<bool> can_copy = false;
    std::atomic<bool> is_destroyed = false;
    std::atomic<bool> was_presented = false;

    // Of a depth image, from the frames so far.
    std::atomic<std::uint64_t> scene_until = 0;   ///< it counts as the scene's up to this present of the device
    std::atomic<std::uint64_t> wanted_until = 0;  ///< and is copied up to this one
    std::atomic<std::uint64_t> heaviest = 0;      ///< the weight of its busiest segment

    // Of a swapchain image, within the frame that is being drawn.
    std::atomic<bool> wants_snapshot = false;
    std::atomic<bool> has_snapshot = false;  ///< the copy holds this frame without its HUD
    std::atomic<ScreenPhase> phase = ScreenPhase::Empty;
    std::atomic<int> snapshots = 0;
    std::atomic<bool> scene_was_drawn = false;
    std::atomic<bool> scene_depth_was_cleared = false;

    std::shared_ptr<Copy> copy() const;
    /// Makes the copy if there is none. If that fails it says so, and gives up on this image.
    bool prepare_copy(const GameDevice& device);
    /// Records the copying of one layer, outside any render pass.
    void record_copy(const GameDevice& device, VkCommandBuffer commands, VkImageLayout layout,
                     std::uint32_t layer) const;
    /// The same as a command buffer of our own, which may be submitted any number of times.
    VkCommandBuffer copy_commands(const GameDevice& device, std::uint32_t family, VkImageLayout layout,
                                  std::uint32_t layer);
    void destroy();

private:
    mutable std::recursive_mutex mutex_;
    std::shared_ptr<Copy> copy_;
};

struct TrackedView {
    std::shared_ptr<TrackedImage> image;
    VkImageSubresourceRange range{};
};

/// "D24S8" and the like; empty if it is not a depth format.
std::string_view depth_format_name(VkFormat format);

/// The aspects that a barrier on an image of this format must name, to move its colour or depth.
VkImageAspectFlags barrier_aspects(const GameDevice& device, VkFormat format);

}  // namespace gloam::layer
