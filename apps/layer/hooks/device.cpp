// Devices and their queues.

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "hooks/registry.hpp"
#include "link/channel.hpp"
#include "link/protocol.hpp"
#include "session/game.hpp"

namespace gloam::layer {
namespace {

/// Stores a pointer in the game's memory. That may be read-only, so the kernel does it, and says if it cannot.
bool try_to_store(const void* target, const void* pointer) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
    const link::FileDescriptor from(ends[0]);
    const link::FileDescriptor to(ends[1]);
    return write(to.get(), static_cast<const void*>(&pointer), sizeof pointer) > 0 &&
           read(from.get(), const_cast<void*>(target), sizeof pointer) > 0;
}

/// The game's create info, with the one feature that looks need switched on.
class WithStorageWrites {
public:
    WithStorageWrites(const VkDeviceCreateInfo& original, bool is_supported) : info(original) {
        const auto* chained =
            find_in_chain<VkPhysicalDeviceFeatures2>(info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
        if (chained != nullptr) features_ = *chained;
        if (info.pEnabledFeatures != nullptr) features_.features = *info.pEnabledFeatures;
        is_enabled = features_.features.shaderStorageImageWriteWithoutFormat == VK_TRUE;
        if (is_enabled || !is_supported) return;

        features_.features.shaderStorageImageWriteWithoutFormat = VK_TRUE;
        if (chained == nullptr) {
            info.pEnabledFeatures = &features_.features;
            is_enabled = true;
            return;
        }
        // Structures of unknown size cannot be copied, so the link before this one points to our copy for a moment.
        const auto* link = reinterpret_cast<const VkBaseInStructure*>(&info);
        while (link->pNext != static_cast<const void*>(chained)) link = link->pNext;
        const auto* place = static_cast<const void*>(&link->pNext);
        is_enabled = try_to_store(place, &features_);
        if (is_enabled) undo_ = {place, chained};
    }

    ~WithStorageWrites() {
        if (undo_.first != nullptr) try_to_store(undo_.first, undo_.second);
    }

    VkDeviceCreateInfo info;
    bool is_enabled = false;

private:
    VkPhysicalDeviceFeatures2 features_{};
    std::pair<const void*, const void*> undo_;
};

void learn_abilities(HookedDevice& device, const VkDeviceCreateInfo& info, bool can_write_storage) {
    const GameInstance& instance = *device.instance;
    const std::uint32_t version = std::min(instance.api_version, device.gpu.properties.apiVersion);
    const auto has_extension = [&](std::string_view name) {
        return std::ranges::count(std::span(info.ppEnabledExtensionNames, info.enabledExtensionCount), name) > 0;
    };
    const auto* core = find_in_chain<VkPhysicalDeviceVulkan12Features>(
        info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    const auto* separate = find_in_chain<VkPhysicalDeviceSeparateDepthStencilLayoutsFeatures>(
        info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SEPARATE_DEPTH_STENCIL_LAYOUTS_FEATURES);
    device.has_separate_stencil_layouts = (core != nullptr && core->separateDepthStencilLayouts == VK_TRUE) ||
                                          (separate != nullptr && separate->separateDepthStencilLayouts == VK_TRUE);
    device.has_view_usage = version >= VK_API_VERSION_1_1 || has_extension(VK_KHR_MAINTENANCE_2_EXTENSION_NAME);
    device.draws_upside_down_off_screen = instance.is_zink;
    if (!can_write_storage && version < VK_API_VERSION_1_3)
        device.obstacle = "shaderStorageImageWriteWithoutFormat cannot be enabled";
    device.may_touch_depth = std::getenv(link::no_depth_variable) == nullptr && device.obstacle.empty();

    for (const VkDeviceQueueCreateInfo& queue : std::span(info.pQueueCreateInfos, info.queueCreateInfoCount)) {
        if (std::ranges::count(device.families, queue.queueFamilyIndex) == 0)
            device.families.push_back(queue.queueFamilyIndex);
    }
    const auto get_families = GLOAM_NEXT(instance, vkGetPhysicalDeviceQueueFamilyProperties);
    std::uint32_t count = 0;
    get_families(device.physical, &count, nullptr);
    device.family_properties.resize(count);
    get_families(device.physical, &count, device.family_properties.data());
}

VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkDevice* made) {
    constexpr VkStructureType loader = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    auto* link = loader_info<VkLayerDeviceCreateInfo>(info->pNext, loader, VK_LAYER_LINK_INFO);
    const auto* callback = loader_info<VkLayerDeviceCreateInfo>(info->pNext, loader, VK_LOADER_DATA_CALLBACK);
    if (link == nullptr || callback == nullptr) return VK_ERROR_INITIALIZATION_FAILED;
    const VkLayerDeviceLink next = *link->u.pLayerInfo;
    link->u.pLayerInfo = next.pNext;

    const auto instance = registry().instances.get(dispatch_key(physical));
    VkPhysicalDeviceFeatures supported;
    GLOAM_NEXT(*instance, vkGetPhysicalDeviceFeatures)(physical, &supported);
    const WithStorageWrites changed(*info, supported.shaderStorageImageWriteWithoutFormat == VK_TRUE);
    const auto create =
        reinterpret_cast<PFN_vkCreateDevice>(next.pfnNextGetInstanceProcAddr(instance->handle, "vkCreateDevice"));
    const VkResult result = create(physical, &changed.info, allocator, made);
    if (result != VK_SUCCESS) return result;

    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    GLOAM_NEXT(*instance, vkGetPhysicalDeviceProperties)(physical, &properties);
    GLOAM_NEXT(*instance, vkGetPhysicalDeviceMemoryProperties)(physical, &memory);
    gpu::Device core(*made, next.pfnNextGetDeviceProcAddr, properties, memory);
    if (instance->has_debug_utils) core.use_names();
    const auto device = std::make_shared<HookedDevice>(NextFunctions(core, next.pfnNextGetDeviceProcAddr));
    device->instance = instance;
    device->physical = physical;
    device->set_loader_data = callback->u.pfnSetDeviceLoaderData;
    learn_abilities(*device, *info, changed.is_enabled);
    registry().devices.put(dispatch_key(*made), device);
    return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
    if (handle == VK_NULL_HANDLE) return;
    auto device = registry().devices.take(dispatch_key(handle));
    const PFN_vkDestroyDevice destroy = device->gpu.DestroyDevice;
    device->presenters.erase_if([](const auto&) { return true; });
    if (Game* game = registry().started_game()) game->finish_jobs();
    registry().recordings.erase_if([&](const auto& recording) { return &recording->device == device.get(); });
    ++registry().recordings_freed;
    device.reset();
    destroy(handle, allocator);
}

void remember_queue(GameDevice& device, VkQueue queue, std::uint32_t family) {
    if (queue != VK_NULL_HANDLE)
        guarded([&] { device.queues.put(queue, {family, device.family_properties.at(family).queueFlags}); });
}

VKAPI_ATTR void VKAPI_CALL get_queue(VkDevice handle, std::uint32_t family, std::uint32_t index, VkQueue* queue) {
    GameDevice& device = device_of(handle);
    device.gpu.GetDeviceQueue(handle, family, index, queue);
    remember_queue(device, *queue, family);
}

VKAPI_ATTR void VKAPI_CALL get_queue2(VkDevice handle, const VkDeviceQueueInfo2* info, VkQueue* queue) {
    GameDevice& device = device_of(handle);
    device.gpu.GetDeviceQueue2(handle, info, queue);
    remember_queue(device, *queue, info->queueFamilyIndex);
}

}  // namespace

std::vector<Hook> device_hooks() {
    return {GLOAM_HOOK(CreateDevice, create_device), GLOAM_HOOK(DestroyDevice, destroy_device),
            GLOAM_HOOK(GetDeviceQueue, get_queue), GLOAM_HOOK(GetDeviceQueue2, get_queue2)};
}

}  // namespace gloam::layer
