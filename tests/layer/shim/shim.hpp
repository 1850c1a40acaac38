// A Vulkan layer for tests, which makes lavapipe as varied and as unforgiving as real drivers.
#pragma once

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "layer/shim/state.hpp"

namespace gloam::shim {

State& state();

/// One lock for all of the shim's tables, and for the one real queue.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lock();

/// True if the test wants this call to fail.
bool must_fail(Call call);

/// Counts the UnknownStructure in a chain, if it is intact.
void note_unknown(const void* chain);

/// Functions of the next layer. There is one driver, so they are the same for every instance and device.
PFN_vkVoidFunction next_of_instance(const char* name);
PFN_vkVoidFunction next_of_device(const std::string& name);
#define NEXT_OF_INSTANCE(name) reinterpret_cast<PFN_vk##name>(next_of_instance("vk" #name))
#define NEXT(name) reinterpret_cast<PFN_vk##name>(next_of_device("vk" #name))

using Hooks = std::map<std::string, PFN_vkVoidFunction>;
#define HOOK(name, ...) {"vk" #name, reinterpret_cast<PFN_vkVoidFunction>(static_cast<PFN_vk##name>(__VA_ARGS__))}

Hooks command_hooks();
Hooks object_hooks();
Hooks queue_hooks();
Hooks swapchain_hooks();

/// Creates a device that has only the driver's own queue.
VkResult create_plain_device(PFN_vkCreateDevice create, VkPhysicalDevice physical, VkDeviceCreateInfo info,
                             const VkAllocationCallbacks* allocator, VkDevice* device);
VkQueue real_queue(VkQueue queue);
Work recorded_work(VkCommandBuffer commands);
void note_signal(VkSemaphore semaphore);

template <class Structure>
Structure* find_in_chain(const void* chain, VkStructureType type) {
    const auto* link = static_cast<const VkBaseInStructure*>(chain);
    while (link != nullptr && link->sType != type) link = link->pNext;
    return reinterpret_cast<Structure*>(const_cast<VkBaseInStructure*>(link));
}

/// Vulkan's two-call idiom.
template <class Item>
VkResult enumerate(const std::vector<Item>& items, std::uint32_t* count, Item* out) {
    *count = out == nullptr ? items.size() : std::min<std::size_t>(*count, items.size());
    if (out != nullptr) std::copy_n(items.begin(), *count, out);
    return *count < items.size() ? VK_INCOMPLETE : VK_SUCCESS;
}

}  // namespace gloam::shim
