#include "host/own_device.hpp"

namespace gloam {
namespace {

VkPhysicalDeviceFeatures wanted_features(const VulkanInstance& instance, const DeviceInfo& info) {
    VkPhysicalDeviceFeatures offered;
    GLOAM_VULKAN(instance, vkGetPhysicalDeviceFeatures)(info.handle, &offered);
    return {.depthClamp = offered.depthClamp,
            .samplerAnisotropy = offered.samplerAnisotropy,
            .shaderStorageImageWriteWithoutFormat = VK_TRUE};
}

gpu::Device create_device(const VulkanInstance& instance, const DeviceInfo& info,
                          const VkPhysicalDeviceFeatures& features, bool presents) {
    const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, info.queue_family, 1, &priority};
    const VkDeviceCreateInfo create{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = presents ? 1u : 0u,
                                    .ppEnabledExtensionNames = &swapchain,
                                    .pEnabledFeatures = &features};
    VkDevice device = VK_NULL_HANDLE;
    gpu::check(GLOAM_VULKAN(instance, vkCreateDevice)(info.handle, &create, nullptr, &device), "opening the device");
    VkPhysicalDeviceMemoryProperties memory;
    GLOAM_VULKAN(instance, vkGetPhysicalDeviceMemoryProperties)(info.handle, &memory);
    return {device, GLOAM_VULKAN(instance, vkGetDeviceProcAddr), info.properties, memory};
}

}  // namespace

OwnDevice::OwnDevice(std::string_view wanted, VulkanInstance::MessageHandler on_validation_message,
                     std::span<const char* const> surface_extensions)
    : instance_(std::move(on_validation_message), surface_extensions),
      info_(instance_.choose_device(wanted)),
      features_(wanted_features(instance_, info_)),
      device_(create_device(instance_, info_, features_, !surface_extensions.empty())),
      ownership_(&device_, [](const gpu::Device* device) { device->DestroyDevice(device->handle, nullptr); }) {
    device_.use_names();
    device_.GetDeviceQueue(device_.handle, info_.queue_family, 0, &queue_);
}

void OwnDevice::run(const std::function<void(const gpu::Commands&)>& record) {
    const auto pool = device_.make(device_.CreateCommandPool, device_.DestroyCommandPool,
                                   {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, info_.queue_family});
    const gpu::Commands commands{device_, gpu::allocate_command_buffer(device_, *pool)};
    commands.begin();
    record(commands);
    commands.end();

    const auto finished =
        device_.make(device_.CreateFence, device_.DestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    VkFence fence = *finished;
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands.handle};
    {
        const auto lock = lock_queue();
        gpu::check(device_.QueueSubmit(queue_, 1, &submit, fence), "running the look");
    }
    gpu::check(device_.WaitForFences(device_.handle, 1, &fence, VK_TRUE, UINT64_MAX), "running the look");
}

}  // namespace gloam
