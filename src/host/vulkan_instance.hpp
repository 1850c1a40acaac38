#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gpu/device.hpp"

namespace gloam {

struct DeviceInfo {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::uint32_t queue_family = 0;
    bool has_timer = false;
    std::string obstacle;  ///< why gloam cannot use it; empty if it can

    std::string_view name() const { return properties.deviceName; }
    std::string_view kind() const;
};

/// The Vulkan loader and an instance of gloam's own. The loader is opened here, not linked, so that commands which
/// need no device start quickly, and a missing one gets a message.
class VulkanInstance {
public:
    using MessageHandler = std::function<void(std::string_view)>;

    /// With a handler, the Khronos layer validates every call, synchronization included, and reports to it.
    explicit VulkanInstance(MessageHandler on_validation_message = {},
                            std::span<const char* const> more_extensions = {});
    ~VulkanInstance();
    VulkanInstance(const VulkanInstance&) = delete;
    VulkanInstance& operator=(const VulkanInstance&) = delete;

    std::vector<DeviceInfo> devices() const;
    /// The device with this number or part of a name; if `wanted` is empty, the fastest kind.
    DeviceInfo choose_device(std::string_view wanted) const;

    VkInstance handle() const { return instance_; }

    template <class Function>
    Function function(const char* name) const {
        return reinterpret_cast<Function>(get_function_(instance_, name));
    }

private:
    MessageHandler on_message_;
    PFN_vkGetInstanceProcAddr get_function_ = nullptr;
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

/// An instance-level function, as in GLOAM_VULKAN(instance, vkCreateDevice)(...).
#define GLOAM_VULKAN(instance, name) (instance).function<PFN_##name>(#name)

}  // namespace gloam
