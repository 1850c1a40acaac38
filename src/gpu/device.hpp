#pragma once

#include <vulkan/vulkan_core.h>

#include <utility>

#include "graph/device_profile.hpp"

namespace gloam::gpu {

// clang-format off
#define GLOAM_DEVICE_FUNCTIONS(F) \
    F(AllocateCommandBuffers) F(AllocateDescriptorSets) F(AllocateMemory) F(BeginCommandBuffer) F(BindBufferMemory) \
    F(BindImageMemory) F(CmdBindDescriptorSets) F(CmdBindPipeline) F(CmdCopyBufferToImage) F(CmdCopyImage) \
    F(CmdCopyImageToBuffer) F(CmdDispatch) F(CmdFillBuffer) F(CmdPipelineBarrier) F(CmdPushConstants) \
    F(CmdResetQueryPool) F(CmdUpdateBuffer) F(CmdWriteTimestamp) F(CreateBuffer) F(CreateCommandPool) \
    F(CreateComputePipelines) F(CreateDescriptorPool) F(CreateDescriptorSetLayout) F(CreateFence) F(CreateImage) \
    F(CreateImageView) F(CreatePipelineCache) F(CreatePipelineLayout) F(CreateQueryPool) F(CreateSampler) \
    F(CreateShaderModule) F(DestroyBuffer) F(DestroyCommandPool) F(DestroyDescriptorPool) \
    F(DestroyDescriptorSetLayout) F(DestroyDevice) F(DestroyFence) F(DestroyImage) F(DestroyImageView) \
    F(DestroyPipeline) F(DestroyPipelineCache) F(DestroyPipelineLayout) F(DestroyQueryPool) F(DestroySampler) \
    F(DestroyShaderModule) F(EndCommandBuffer) F(FreeMemory) F(GetBufferMemoryRequirements) F(GetDeviceQueue) \
    F(GetImageMemoryRequirements) F(GetPipelineCacheData) F(GetQueryPoolResults) F(MapMemory) F(QueueSubmit) \
    F(CmdBlitImage) F(CreateSemaphore) F(DestroySemaphore) F(GetFenceStatus) F(ResetDescriptorPool) \
    F(CmdClearColorImage) F(CmdCopyBuffer) F(GetImageSubresourceLayout) \
    F(ResetFences) F(UpdateDescriptorSets) F(WaitForFences)
#define GLOAM_NAMING_FUNCTIONS(F) F(CmdBeginDebugUtilsLabelEXT) F(CmdEndDebugUtilsLabelEXT) F(SetDebugUtilsObjectNameEXT)
// clang-format on

/// Throws an Error that says what failed and, where a user can act on it, why.
void check(VkResult result, const char* action);

/// Owns one object of a device.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        Owned(std::move(other)).swap(*this);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
    }

    Handle operator*() const { return handle_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
    }

    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

/// A Vulkan 1.0 device that someone else owns, with shaderStorageImageWriteWithoutFormat enabled.
/// It must outlive everything made from it.
struct Device {
    Device(VkDevice device, PFN_vkGetDeviceProcAddr get_function, const VkPhysicalDeviceProperties& device_properties,
           const VkPhysicalDeviceMemoryProperties& memory_properties);

    /// Calls a vkCreate... or vkAllocateMemory function and owns what it makes.
    template <class Info, class Handle>
    Owned<Handle> make(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       typename Owned<Handle>::Destroy destroy, const std::type_identity_t<Info>& info) const {
        Handle made = VK_NULL_HANDLE;
        check(create(handle, &info, nullptr, &made), "creating a Vulkan object");
        return {handle, made, destroy};
    }

    DeviceProfile profile() const;

    /// Switches on gpu/names.hpp. The device's instance must have VK_EXT_debug_utils.
    void use_names();

    VkDevice handle;
    PFN_vkGetDeviceProcAddr find_function;  ///< for those that the core does not need
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;

#define GLOAM_DECLARE(name) PFN_vk##name name = nullptr;
    GLOAM_DEVICE_FUNCTIONS(GLOAM_DECLARE)
    GLOAM_NAMING_FUNCTIONS(GLOAM_DECLARE)
#undef GLOAM_DECLARE
};

}  // namespace gloam::gpu
