#pragma once

#include <mutex>

#include "gpu/commands.hpp"
#include "host/vulkan_instance.hpp"

namespace gloam {

/// A device and a queue of gloam's own, for programs that bring none.
class OwnDevice {
public:
    /// `wanted` is as for VulkanInstance::choose_device. With the instance extensions that a window's surface needs,
    /// the device can present to it.
    explicit OwnDevice(std::string_view wanted = "", VulkanInstance::MessageHandler on_validation_message = {},
                       std::span<const char* const> surface_extensions = {});

    const gpu::Device& device() const { return device_; }
    const DeviceInfo& info() const { return info_; }
    const VulkanInstance& instance() const { return instance_; }
    VkQueue queue() const { return queue_; }
    /// The optional ones that the renderer uses are on where the device has them.
    const VkPhysicalDeviceFeatures& features() const { return features_; }

    /// Records, submits, and waits for the device to finish. Several threads may do so at once.
    void run(const std::function<void(const gpu::Commands&)>& record);
    /// To be held around any other use of the queue, if there are such threads.
    std::unique_lock<std::mutex> lock_queue() { return std::unique_lock(queue_mutex_); }

private:
    VulkanInstance instance_;
    DeviceInfo info_;
    VkPhysicalDeviceFeatures features_;
    gpu::Device device_;
    std::unique_ptr<const gpu::Device, void (*)(const gpu::Device*)> ownership_;
    VkQueue queue_ = VK_NULL_HANDLE;
    std::mutex queue_mutex_;
};

}  // namespace gloam
