// The shim's place in the loader's chain, and its link to the test.

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

#include <cstdlib>

#include "layer/shim/shim.hpp"

namespace gloam::shim {
namespace {

PFN_vkGetInstanceProcAddr next_instance_lookup = nullptr;
PFN_vkGetDeviceProcAddr next_device_lookup = nullptr;
std::map<std::string, PFN_vkVoidFunction> next_instance_functions;
std::vector<VkDevice> devices;

/// Takes this layer's link off the loader's list.
template <class LoaderInfo>
auto take_link(const void* chain, VkStructureType type) {
    auto* info = find_in_chain<LoaderInfo>(chain, type);
    while (info->function != VK_LAYER_LINK_INFO) info = find_in_chain<LoaderInfo>(info->pNext, type);
    const auto link = *info->u.pLayerInfo;
    info->u.pLayerInfo = link.pNext;
    return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator, VkInstance* made) {
    const auto held = lock();
    next_instance_lookup =
        take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            .pfnNextGetInstanceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(next_instance_lookup(nullptr, "vkCreateInstance"));
    const VkResult result = create(info, allocator, made);
    if (result != VK_SUCCESS) return result;
    // Asked later, the loader would answer with the top layer's functions.
    for (const char* name :
         {"vkCreateDevice", "vkGetPhysicalDeviceFeatures2", "vkGetPhysicalDeviceQueueFamilyProperties",
          "vkGetPhysicalDeviceSurfaceCapabilitiesKHR", "vkGetPhysicalDeviceSurfaceSupportKHR"}) {
        if (const PFN_vkVoidFunction next = next_instance_lookup(*made, name)) next_instance_functions[name] = next;
    }
    return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* made) {
    const auto held = lock();
    next_device_lookup = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
                             .pfnNextGetDeviceProcAddr;
    note_unknown(info->pNext);
    const VkResult result = create_plain_device(NEXT_OF_INSTANCE(CreateDevice), physical, *info, allocator, made);
    if (result == VK_SUCCESS) devices.push_back(*made);
    return result;
}

void destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
    const auto held = lock();
    NEXT(DestroyDevice)(device, allocator);
    std::erase(devices, device);
}

PFN_vkVoidFunction find_hook(const std::string& name);

/// A hook is offered only for a function that exists below.
PFN_vkVoidFunction hooked(const char* name, PFN_vkVoidFunction next) {
    const PFN_vkVoidFunction hook = find_hook(name);
    return hook != nullptr && next != nullptr ? hook : next;
}

PFN_vkVoidFunction instance_lookup(VkInstance instance, const char* name) {
    return instance == nullptr ? find_hook(name) : hooked(name, next_instance_lookup(instance, name));
}

PFN_vkVoidFunction device_lookup(VkDevice device, const char* name) {
    return hooked(name, next_device_lookup(device, name));
}

PFN_vkVoidFunction find_hook(const std::string& name) {
    static const Hooks hooks = [] {
        Hooks all = {HOOK(CreateInstance, create_instance), HOOK(CreateDevice, create_device),
                     HOOK(DestroyDevice, destroy_device), HOOK(GetInstanceProcAddr, instance_lookup),
                     HOOK(GetDeviceProcAddr, device_lookup)};
        for (const auto part : {command_hooks, object_hooks, queue_hooks, swapchain_hooks}) all.merge(part());
        return all;
    }();
    auto found = hooks.find(name);
    if (found == hooks.end() && name.ends_with("KHR")) found = hooks.find(name.substr(0, name.size() - 3));
    return found == hooks.end() ? nullptr : found->second;
}

}  // namespace

PFN_vkVoidFunction next_of_instance(const char* name) {
    const auto held = lock();
    return next_instance_functions.at(name);
}

PFN_vkVoidFunction next_of_device(const std::string& name) {
    const auto held = lock();
    for (VkDevice device : devices) {
        // A function that became core may be there only under its extension's name.
        for (const char* suffix : {"", "KHR"}) {
            if (const PFN_vkVoidFunction next = next_device_lookup(device, (name + suffix).c_str())) return next;
        }
    }
    std::abort();
}

std::unique_lock<std::recursive_mutex> lock() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

State& state() {
    static State* const shared = [] {
        static State unshared;
        const char* path = std::getenv(state_variable);
        if (path == nullptr) return &unshared;
        const int file = open(path, O_RDWR | O_CLOEXEC);
        void* memory = mmap(nullptr, sizeof(State), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        if (memory == MAP_FAILED) std::abort();
        close(file);
        return static_cast<State*>(memory);
    }();
    return *shared;
}

bool must_fail(Call call) {
    if (state().failing != call || state().spared-- > 0) return false;
    ++state().failures;
    return true;
}

void note_unknown(const void* chain) {
    const auto* found = find_in_chain<UnknownStructure>(chain, UnknownStructure{}.type);
    if (found != nullptr && found->payload == UnknownStructure::expected) ++state().unknown_structures;
}

}  // namespace gloam::shim

extern "C" [[gnu::visibility("default")]] VkResult gloam_shim_negotiate(VkNegotiateLayerInterface* interface) {
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = gloam::shim::instance_lookup;
    interface->pfnGetDeviceProcAddr = gloam::shim::device_lookup;
    interface->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
