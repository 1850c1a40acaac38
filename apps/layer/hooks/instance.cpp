// Instances, and the windows behind their surfaces.

#include <algorithm>

#include "hooks/registry.hpp"
#include "present/own_screen.hpp"
#include "present/window.hpp"

// These need only the names of the window systems' types.
struct xcb_connection_t;  // NOLINT(readability-identifier-naming)
struct wl_display;        // NOLINT(readability-identifier-naming)
struct wl_surface;        // NOLINT(readability-identifier-naming)
using xcb_window_t = std::uint32_t;
using xcb_visualid_t = std::uint32_t;
struct Display;
using Window = unsigned long;
using VisualID = unsigned long;
#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xcb.h>
#include <vulkan/vulkan_xlib.h>

namespace gloam::layer {
namespace {

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                               VkInstance* made) {
    auto* link = loader_info<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
                                                        VK_LAYER_LINK_INFO);
    if (link == nullptr) return VK_ERROR_INITIALIZATION_FAILED;
    const auto instance = std::make_shared<GameInstance>();
    instance->get_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const auto create =
        reinterpret_cast<PFN_vkCreateInstance>(instance->get_function(VK_NULL_HANDLE, "vkCreateInstance"));
    // HDR colour spaces need this. The loader leaves it out for a driver that lacks it.
    std::vector<const char*> extensions(info->ppEnabledExtensionNames,
                                        info->ppEnabledExtensionNames + info->enabledExtensionCount);
    const auto has = [&](std::string_view name) { return std::ranges::count(extensions, name) > 0; };
    if (requested_encoding() && has(VK_KHR_SURFACE_EXTENSION_NAME) && !has(VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME))
        extensions.push_back(VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME);
    VkInstanceCreateInfo changed = *info;
    changed.enabledExtensionCount = extensions.size();
    changed.ppEnabledExtensionNames = extensions.data();
    const VkResult result = create(&changed, allocator, made);
    if (result != VK_SUCCESS) return result;

    instance->handle = *made;
    instance->has_debug_utils = has(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (const VkApplicationInfo* application = info->pApplicationInfo) {
        instance->api_version = std::max(application->apiVersion, instance->api_version);
        instance->is_zink =
            application->pEngineName != nullptr && std::string_view(application->pEngineName) == "mesa zink";
    }
    for (const char* name :
         {"vkDestroyInstance", "vkCreateXcbSurfaceKHR", "vkCreateXlibSurfaceKHR", "vkCreateWaylandSurfaceKHR",
          "vkDestroySurfaceKHR", "vkGetPhysicalDeviceProperties", "vkGetPhysicalDeviceMemoryProperties",
          "vkGetPhysicalDeviceFeatures", "vkGetPhysicalDeviceQueueFamilyProperties",
          "vkGetPhysicalDeviceFormatProperties", "vkGetPhysicalDeviceImageFormatProperties",
          "vkGetPhysicalDeviceSurfaceCapabilitiesKHR", "vkGetPhysicalDeviceSurfaceFormatsKHR"}) {
        instance->next[name] = instance->get_function(*made, name);
    }
    registry().instances.put(dispatch_key(*made), instance);
    return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance handle, const VkAllocationCallbacks* allocator) {
    if (handle == VK_NULL_HANDLE) return;
    const auto instance = registry().instances.take(dispatch_key(handle));
    GLOAM_NEXT(*instance, vkDestroyInstance)(handle, allocator);
}

VkResult remember_window(VkResult result, VkInstance instance, const VkSurfaceKHR* surface,
                         const NativeWindow& native) {
    if (result == VK_SUCCESS)
        guarded([&] { instance_of(instance).windows.put(*surface, std::make_shared<Window>(native)); });
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL create_xcb_surface(VkInstance instance, const VkXcbSurfaceCreateInfoKHR* info,
                                                  const VkAllocationCallbacks* allocator, VkSurfaceKHR* made) {
    return remember_window(GLOAM_NEXT(instance_of(instance), vkCreateXcbSurfaceKHR)(instance, info, allocator, made),
                           instance, made,
                           {.kind = NativeWindow::Xcb, .display = info->connection, .x_window = info->window});
}

VKAPI_ATTR VkResult VKAPI_CALL create_xlib_surface(VkInstance instance, const VkXlibSurfaceCreateInfoKHR* info,
                                                   const VkAllocationCallbacks* allocator, VkSurfaceKHR* made) {
    return remember_window(
        GLOAM_NEXT(instance_of(instance), vkCreateXlibSurfaceKHR)(instance, info, allocator, made), instance, made,
        {.kind = NativeWindow::Xlib, .display = info->dpy, .x_window = static_cast<std::uint32_t>(info->window)});
}

VKAPI_ATTR VkResult VKAPI_CALL create_wayland_surface(VkInstance instance, const VkWaylandSurfaceCreateInfoKHR* info,
                                                      const VkAllocationCallbacks* allocator, VkSurfaceKHR* made) {
    return remember_window(
        GLOAM_NEXT(instance_of(instance), vkCreateWaylandSurfaceKHR)(instance, info, allocator, made), instance, made,
        {.kind = NativeWindow::Wayland, .display = info->display, .wayland_surface = info->surface});
}

VKAPI_ATTR void VKAPI_CALL destroy_surface(VkInstance handle, VkSurfaceKHR surface,
                                           const VkAllocationCallbacks* allocator) {
    GameInstance& instance = instance_of(handle);
    if (const auto window = instance.windows.take(surface)) window->close(registry().started_game());
    GLOAM_NEXT(instance, vkDestroySurfaceKHR)(handle, surface, allocator);
}

}  // namespace

std::vector<Hook> instance_hooks() {
    return {GLOAM_HOOK(CreateInstance, create_instance),
            GLOAM_HOOK(DestroyInstance, destroy_instance),
            GLOAM_HOOK(CreateXcbSurfaceKHR, create_xcb_surface),
            GLOAM_HOOK(CreateXlibSurfaceKHR, create_xlib_surface),
            GLOAM_HOOK(CreateWaylandSurfaceKHR, create_wayland_surface),
            GLOAM_HOOK(DestroySurfaceKHR, destroy_surface)};
}

}  // namespace gloam::layer
