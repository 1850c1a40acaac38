#include "gpu/descriptor_arena.hpp"

#include <array>

namespace gloam::gpu {

DescriptorArena::DescriptorArena(const Device& device)
    : device_(device), sampler_(make_sampler(device, VK_FILTER_NEAREST)) {
    constexpr std::uint32_t sets = 32;
    constexpr std::array<VkDescriptorPoolSize, 3> sizes = {{{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 3 * sets},
                                                            {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets},
                                                            {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2 * sets}}};
    pool_ = device.make(device.CreateDescriptorPool, device.DestroyDescriptorPool,
                        {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, sets, sizes.size(), sizes.data()});
}

void DescriptorArena::reset() const {
    check(device_.ResetDescriptorPool(device_.handle, *pool_, 0), "freeing descriptors");
}

void DescriptorArena::dispatch(const Commands& commands, const Kernel& kernel,
                               std::initializer_list<Descriptor> bindings, const void* push_constants,
                               Extent groups) const {
    VkDescriptorSetLayout layout = *kernel.set_layout;
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, *pool_, 1, &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(device_.AllocateDescriptorSets(device_.handle, &info, &set), "allocating descriptors");
    for (std::uint32_t number = 0; const Descriptor& binding : bindings) {
        if (const auto* sampled = std::get_if<Sampled>(&binding)) {
            write_descriptor(device_, set, number, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, sampled->image,
                             *sampler_);
        } else if (const auto* written = std::get_if<Written>(&binding)) {
            write_descriptor(device_, set, number, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, written->image, VK_NULL_HANDLE);
        } else {
            write_descriptor(device_, set, number, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                             {std::get<VkBuffer>(binding), 0, VK_WHOLE_SIZE});
        }
        ++number;
    }
    commands.barrier(compute_work, compute_work);
    kernel.dispatch(commands, set, push_constants, groups);
}

}  // namespace gloam::gpu
