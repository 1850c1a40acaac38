// Protected queues and a second, compute-only family, all on lavapipe's one queue; and submissions.

#include "layer/shim/shim.hpp"

namespace gloam::shim {
namespace {

/// Layers above tell queues apart by handle, and the loader keeps its table in a handle's first word.
struct ComputeQueue {
    void* loader_data = nullptr;
    VkQueue real = nullptr;
};
std::map<VkDevice, ComputeQueue> compute_queues;

std::vector<VkQueueFamilyProperties> families(VkPhysicalDevice physical) {
    std::uint32_t count = 1;
    VkQueueFamilyProperties graphics;
    NEXT_OF_INSTANCE(GetPhysicalDeviceQueueFamilyProperties)(physical, &count, &graphics);
    VkQueueFamilyProperties compute = graphics;
    graphics.queueFlags |= VK_QUEUE_PROTECTED_BIT;
    compute.queueFlags = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;
    return {graphics, compute};
}

void get_families(VkPhysicalDevice physical, std::uint32_t* count, VkQueueFamilyProperties* out) {
    enumerate(families(physical), count, out);
}

void get_families2(VkPhysicalDevice physical, std::uint32_t* count, VkQueueFamilyProperties2* out) {
    const auto all = families(physical);
    *count = out == nullptr ? all.size() : std::min<std::size_t>(*count, all.size());
    for (std::uint32_t i = 0; out != nullptr && i < *count; ++i) out[i].queueFamilyProperties = all[i];
}

VkPhysicalDeviceProtectedMemoryFeatures* protected_feature(const void* chain) {
    return find_in_chain<VkPhysicalDeviceProtectedMemoryFeatures>(
        chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_FEATURES);
}

void get_features2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* features) {
    NEXT_OF_INSTANCE(GetPhysicalDeviceFeatures2)(physical, features);
    if (auto* feature = protected_feature(features)) feature->protectedMemory = VK_TRUE;
}

void get_queue(VkDevice device, std::uint32_t family, std::uint32_t /*index*/, VkQueue* queue) {
    NEXT(GetDeviceQueue)(device, 0, 0, queue);
    if (family == 0) return;
    const auto held = lock();
    compute_queues[device].real = *queue;
    *queue = reinterpret_cast<VkQueue>(&compute_queues[device]);
}

void get_queue2(VkDevice device, const VkDeviceQueueInfo2* info, VkQueue* queue) {
    get_queue(device, info->queueFamilyIndex, info->queueIndex, queue);
}

void add_batch(const VkSubmitInfo& batch, Work& work, std::vector<VkSemaphore>& signals) {
    for (VkCommandBuffer commands : std::span(batch.pCommandBuffers, batch.commandBufferCount)) {
        work.add(recorded_work(commands));
    }
    signals.insert(signals.end(), batch.pSignalSemaphores, batch.pSignalSemaphores + batch.signalSemaphoreCount);
}

void add_batch(const VkSubmitInfo2& batch, Work& work, std::vector<VkSemaphore>& signals) {
    for (const auto& commands : std::span(batch.pCommandBufferInfos, batch.commandBufferInfoCount)) {
        work.add(recorded_work(commands.commandBuffer));
    }
    for (const auto& signal : std::span(batch.pSignalSemaphoreInfos, batch.signalSemaphoreInfoCount)) {
        signals.push_back(signal.semaphore);
    }
}

template <class Submit, class Batch>
VkResult submit(Submit next, VkQueue queue, std::uint32_t count, const Batch* batches, VkFence fence) {
    const auto held = lock();
    Work work;
    std::vector<VkSemaphore> signals;
    for (const Batch& batch : std::span(batches, count)) add_batch(batch, work, signals);
    if (work.dispatches > 0 && must_fail(Call::Submit)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (work.dispatches > 0 && must_fail(Call::LosingSubmit)) return VK_ERROR_DEVICE_LOST;
    ++state().submits;
    state().work.add(work);
    std::ranges::for_each(signals, note_signal);
    return next(real_queue(queue), count, batches, fence);
}

}  // namespace

VkQueue real_queue(VkQueue queue) {
    const auto held = lock();
    for (auto& [device, compute] : compute_queues) {
        if (queue == reinterpret_cast<VkQueue>(&compute)) return compute.real;
    }
    return queue;
}

VkResult create_plain_device(PFN_vkCreateDevice create, VkPhysicalDevice physical, VkDeviceCreateInfo info,
                             const VkAllocationCallbacks* allocator, VkDevice* device) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &queue;
    auto* feature = protected_feature(info.pNext);
    const bool is_protected = feature != nullptr && feature->protectedMemory == VK_TRUE;
    if (is_protected) feature->protectedMemory = VK_FALSE;
    const VkResult result = create(physical, &info, allocator, device);
    if (is_protected) feature->protectedMemory = VK_TRUE;
    return result;
}

Hooks queue_hooks() {
    return {
        HOOK(GetPhysicalDeviceQueueFamilyProperties, get_families),
        HOOK(GetPhysicalDeviceQueueFamilyProperties2, get_families2),
        HOOK(GetPhysicalDeviceFeatures2, get_features2),
        HOOK(GetDeviceQueue, get_queue),
        HOOK(GetDeviceQueue2, get_queue2),
        HOOK(QueueSubmit, [](auto... arguments) { return submit(NEXT(QueueSubmit), arguments...); }),
        HOOK(QueueSubmit2, [](auto... arguments) { return submit(NEXT(QueueSubmit2), arguments...); }),
        HOOK(QueueWaitIdle, [](VkQueue queue) { return NEXT(QueueWaitIdle)(real_queue(queue)); }),
    };
}

}  // namespace gloam::shim
