#include "present/frame_slot.hpp"

#include "report.hpp"

namespace gloam::layer {

FrameSlot::FrameSlot(const GameDevice& device, std::uint32_t queue_family)
    : pool(device.make_command_pool(queue_family)),
      commands{device.gpu, device.allocate_commands(*pool)},
      fence(device.gpu.make(device.gpu.CreateFence, device.gpu.DestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO})),
      descriptors(device.gpu),
      hud_coverage(device.gpu, sizeof(std::uint32_t), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, gpu::MemoryUse::Readback) {}

void FrameSlot::finish(bool wait) {
    if (!is_pending) return;
    const gpu::Device& device = commands.device;
    VkFence handle = *fence;
    const VkResult result = wait ? device.WaitForFences(device.handle, 1, &handle, VK_TRUE, UINT64_MAX)
                                 : device.GetFenceStatus(device.handle, handle);
    if (result == VK_NOT_READY) return;
    is_pending = false;
    for (const auto& action : when_finished) {
        if (result == VK_SUCCESS) guarded(action);
    }
    when_finished.clear();
    in_use.clear();
}

}  // namespace gloam::layer
