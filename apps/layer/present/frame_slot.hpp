#pragma once

#include "gpu/descriptor_arena.hpp"
#include "present/toolkit.hpp"
#include "scene/game_device.hpp"
#include "ui/painter.hpp"

namespace gloam::layer {

/// Our work on one swapchain image, and all that it must hold on to until the device has done it.
struct FrameSlot {
    FrameSlot(const GameDevice& device, std::uint32_t queue_family);

    /// Waits for the device; or, unless `wait`, only looks. Then runs `when_finished`, and lets go.
    void finish(bool wait);

    gpu::Owned<VkCommandPool> pool;
    gpu::Commands commands;
    gpu::Owned<VkFence> fence;
    gpu::DescriptorArena descriptors;
    gpu::Buffer hud_coverage;
    ui::Painter::FrameData painting;

    bool is_pending = false;
    std::vector<std::shared_ptr<void>> in_use;
    std::vector<std::function<void()>> when_finished;
};

}  // namespace gloam::layer
