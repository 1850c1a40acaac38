// Counts live objects and memory, and fails their creation on request.

#include "layer/shim/shim.hpp"

namespace gloam::shim {
namespace {

std::map<VkDeviceMemory, VkDeviceSize> allocations;

VkResult counted(VkResult result, std::uint32_t count = 1) {
    if (result == VK_SUCCESS) state().objects += static_cast<int>(count);
    return result;
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* allocator,
                  VkDeviceMemory* memory) {
    if (must_fail(Call::Allocation)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkResult result = NEXT(AllocateMemory)(device, info, allocator, memory);
    const auto held = lock();
    if (result == VK_SUCCESS) state().bytes += allocations[*memory] = info->allocationSize;
    return result;
}

void release(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
    const auto held = lock();
    if (const auto entry = allocations.extract(memory)) state().bytes -= entry.mapped();
    NEXT(FreeMemory)(device, memory, allocator);
}

VkResult create_image(VkDevice device, const VkImageCreateInfo* info, const VkAllocationCallbacks* allocator,
                      VkImage* image) {
    if ((info->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0) state().depth_usage |= info->usage;
    return counted(NEXT(CreateImage)(device, info, allocator, image));
}

template <class Create, class Info>
VkResult create_pipelines(Create next, VkDevice device, VkPipelineCache cache, std::uint32_t count, const Info* infos,
                          const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
    if (!must_fail(Call::Pipeline)) return counted(next(device, cache, count, infos, allocator, pipelines), count);
    std::fill_n(pipelines, count, VK_NULL_HANDLE);
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

}  // namespace

#define CREATES(name) HOOK(Create##name, [](auto... arguments) { return counted(NEXT(Create##name)(arguments...)); })
#define DESTROYS(name)                                                     \
    HOOK(Destroy##name, [](VkDevice device, auto handle, auto allocator) { \
        if (handle != VK_NULL_HANDLE) --state().objects;                   \
        NEXT(Destroy##name)(device, handle, allocator);                    \
    })
#define COUNTS(name) CREATES(name), DESTROYS(name)

Hooks object_hooks() {
    return {
        HOOK(AllocateMemory, allocate),
        HOOK(FreeMemory, release),
        HOOK(CreateImage, create_image),
        DESTROYS(Image),
        HOOK(CreateComputePipelines,
             [](auto... all) { return create_pipelines(NEXT(CreateComputePipelines), all...); }),
        HOOK(CreateGraphicsPipelines,
             [](auto... all) { return create_pipelines(NEXT(CreateGraphicsPipelines), all...); }),
        DESTROYS(Pipeline),
        CREATES(Semaphore),  // the swapchain's part sees them destroyed
        COUNTS(Buffer),
        COUNTS(DescriptorPool),
        COUNTS(DescriptorSetLayout),
        COUNTS(Fence),
        COUNTS(Framebuffer),
        COUNTS(ImageView),
        COUNTS(PipelineCache),
        COUNTS(PipelineLayout),
        COUNTS(QueryPool),
        COUNTS(Sampler),
        COUNTS(ShaderModule),
    };
}

}  // namespace gloam::shim
