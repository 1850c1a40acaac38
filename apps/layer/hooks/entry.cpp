// The way in: the loader asks here for the layer's functions.

#include <unistd.h>

#include "hooks/registry.hpp"
#include "session/game.hpp"

namespace gloam::layer {
namespace {

using HookTable = std::unordered_map<std::string_view, PFN_vkVoidFunction>;

const HookTable& table_of(std::initializer_list<std::vector<Hook> (*)()> lists) {
    auto* table = new HookTable;  // kept until the process ends, like the registry
    for (const auto list : lists) {
        for (const Hook& hook : list()) table->emplace(hook.name, hook.function);
    }
    return *table;
}

PFN_vkVoidFunction find(const HookTable& table, const char* name) {
    const auto found = table.find(name);
    return found != table.end() ? found->second : nullptr;
}

PFN_vkVoidFunction device_hook(const char* name) {
    static const HookTable& table = table_of(
        {device_hooks, image_hooks, pipeline_hooks, render_pass_hooks, command_hooks, submit_hooks, swapchain_hooks});
    return find(table, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_function(VkDevice device, const char* name) {
    if (name == std::string_view("vkGetDeviceProcAddr"))
        return reinterpret_cast<PFN_vkVoidFunction>(get_device_function);
    // A game learns from null that a function is missing, so ours stands in only for one that is there.
    const PFN_vkVoidFunction next = device_of(device).gpu.GetDeviceProcAddr(device, name);
    const PFN_vkVoidFunction hook = device_hook(name);
    return next != nullptr && hook != nullptr ? hook : next;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_function(VkInstance instance, const char* name) {
    static const HookTable& table = table_of({instance_hooks});
    const std::string_view wanted = name;
    if (wanted == "vkGetInstanceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(get_instance_function);
    if (wanted == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(get_device_function);
    if (wanted == "vkCreateDevice") return device_hook(name);
    const PFN_vkVoidFunction hook = find(table, name);
    if (instance == VK_NULL_HANDLE || wanted == "vkCreateInstance") return hook;
    const PFN_vkVoidFunction next = instance_of(instance).get_function(instance, name);
    return next != nullptr && hook != nullptr ? hook : next;
}

}  // namespace

Game& Registry::game() {
    std::call_once(starting_, [&] {
        game_ = new Game;
        // The worker must be out of the driver before the driver's own exit handlers run.
        static const pid_t owner = getpid();
        std::atexit([] {
            if (getpid() == owner) registry().game().shut_down();
        });
    });
    return *game_;
}

}  // namespace gloam::layer

// NOLINTNEXTLINE(readability-identifier-naming): Vulkan's name
extern "C" __attribute__((visibility("default"))) VKAPI_ATTR VkResult VKAPI_CALL vkNegotiateLoaderLayerInterfaceVersion(
    VkNegotiateLayerInterface* pVersionStruct) {  // NOLINT(readability-identifier-naming)
    if (pVersionStruct->loaderLayerInterfaceVersion < 2) return VK_ERROR_INITIALIZATION_FAILED;
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = gloam::layer::get_instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = gloam::layer::get_device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
