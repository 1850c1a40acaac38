// Submissions: where what was recorded becomes part of a frame.

#include <algorithm>
#include <deque>

#include "hooks/registry.hpp"
#include "present/presenter.hpp"

namespace gloam::layer {
namespace {

/// Tells the swapchains what `recording` draws. Gives command buffers that copy the depth which it leaves behind
/// without having copied it: it was recorded before that image was known to be the scene's, and may be run for ever.
std::vector<VkCommandBuffer> take_in(HookedDevice& device, const Recording& recording, VkQueue queue, bool may_add) {
    recording.submitted();
    std::vector<VkCommandBuffer> copies;
    std::vector<Segment> segments = recording.segments();
    for (std::size_t i = 0; i < segments.size(); ++i) {
        Segment& segment = segments[i];
        if (may_add && !segment.is_copied && segment.final_layout != VK_IMAGE_LAYOUT_UNDEFINED &&
            recording.is_worth_copying(segment, std::span(segments).first(i)) && segment.image->prepare_copy(device)) {
            copies.push_back(segment.image->copy_commands(device, device.queues.get(queue).family, segment.final_layout,
                                                          segment.layer));
            segment.is_copied = true;
        }
        device.presenters.for_each([&](const auto& presenter) { presenter->add(segment); });
    }
    // They all run after the last segment, so one for each image is enough.
    std::ranges::sort(copies);
    copies.erase(std::ranges::unique(copies).begin(), copies.end());
    return copies;
}

void wait_for_handback(HookedDevice& device, VkQueue queue) {
    HookedDevice::Handback& handback = device.handback;
    const std::lock_guard lock(handback.mutex);
    handback.drawing_queue = queue;
    if (!handback.is_signalled) return;
    VkSemaphore semaphore = *handback.semaphore;
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo wait{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &semaphore, &stages};
    handback.is_signalled = device.gpu.QueueSubmit(queue, 1, &wait, VK_NULL_HANDLE) != VK_SUCCESS;
}

// The two kinds of submission list their command buffers differently.
auto entries_of(VkSubmitInfo& batch) {
    return std::tie(batch.commandBufferCount, batch.pCommandBuffers);
}

auto entries_of(VkSubmitInfo2& batch) {
    return std::tie(batch.commandBufferInfoCount, batch.pCommandBufferInfos);
}

VkCommandBuffer& handle_in(VkCommandBuffer& entry) {
    return entry;
}

VkCommandBuffer& handle_in(VkCommandBufferSubmitInfo& entry) {
    return entry.commandBuffer;
}

template <auto Next, class Batch>
VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const Batch* batches, VkFence fence) {
    using Entry = std::conditional_t<std::is_same_v<Batch, VkSubmitInfo>, VkCommandBuffer, VkCommandBufferSubmitInfo>;
    HookedDevice& device = device_of(queue);
    std::vector<Batch> changed;
    std::deque<std::vector<Entry>> lists;
    const bool is_changed = guarded([&] {
        changed.assign(batches, batches + count);
        for (Batch& batch : changed) {
            // A device group's masks are one for each command buffer.
            const bool may_add =
                find_in_chain<VkBaseInStructure>(batch.pNext, VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO) == nullptr;
            auto [entry_count, entries] = entries_of(batch);
            std::vector<Entry>& list = lists.emplace_back();
            for (Entry entry : std::span(entries, entry_count)) {
                list.push_back(entry);
                const Recording& recording = recording_of(handle_in(entry));
                if (recording.draws_a_frame()) wait_for_handback(device, queue);
                for (VkCommandBuffer copy : take_in(device, recording, queue, may_add))
                    handle_in(list.emplace_back(entry)) = copy;
            }
            entry_count = list.size();
            entries = list.data();
        }
    });
    return (device.gpu.*Next)(queue, count, is_changed ? changed.data() : batches, fence);
}

}  // namespace

std::vector<Hook> submit_hooks() {
    return {GLOAM_HOOK_NEXT(QueueSubmit, submit), GLOAM_HOOK_NEXT(QueueSubmit2, submit),
            GLOAM_HOOK_NEXT(QueueSubmit2KHR, submit)};
}

}  // namespace gloam::layer
