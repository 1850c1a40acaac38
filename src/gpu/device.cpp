#include "gpu/device.hpp"

#include "base/error.hpp"

namespace gloam::gpu {

void check(VkResult result, const char* action) {
    if (result >= VK_SUCCESS) return;
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY: fail("out of memory while {}", action);
        case VK_ERROR_OUT_OF_DEVICE_MEMORY: fail("the graphics device ran out of memory while {}", action);
        case VK_ERROR_DEVICE_LOST: fail("the graphics device was lost while {}", action);
        default: fail("Vulkan error {} while {}", static_cast<int>(result), action);
    }
}

#define GLOAM_LOAD(name) name = reinterpret_cast<PFN_vk##name>(find_function(handle, "vk" #name));

Device::Device(VkDevice device, PFN_vkGetDeviceProcAddr get_function,
               const VkPhysicalDeviceProperties& device_properties,
               const VkPhysicalDeviceMemoryProperties& memory_properties)
    : handle(device), find_function(get_function), properties(device_properties), memory(memory_properties) {
    GLOAM_DEVICE_FUNCTIONS(GLOAM_LOAD);
}

void Device::use_names() {
    GLOAM_NAMING_FUNCTIONS(GLOAM_LOAD);
}

DeviceProfile Device::profile() const {
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? DeviceProfile::cpu() : DeviceProfile::gpu();
}

}  // namespace gloam::gpu
