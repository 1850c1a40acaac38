#pragma once

#include "gpu/commands.hpp"
#include "gpu/services.hpp"
#include "graph/plan.hpp"

namespace gloam::gpu {

VkDescriptorType descriptor_type(BindingKind kind);

void write_descriptor(const Device& device, VkDescriptorSet set, std::size_t number, VkDescriptorType type,
                      const VkDescriptorBufferInfo& buffer);
void write_descriptor(const Device& device, VkDescriptorSet set, std::size_t number, VkDescriptorType type,
                      ImageRef image, VkSampler sampler);

/// A compute shader, compiled for a device, with one descriptor set.
struct Kernel {
    Kernel(const Device& device, Services& services, const Pass& pass);
    Kernel(const Device& device, Services& services, const std::string& glsl,
           const std::vector<VkDescriptorType>& types, std::uint32_t push_bytes);

    void dispatch(const Commands& commands, VkDescriptorSet set, const void* push_constants, Extent groups) const;

    std::uint32_t push_constant_bytes;

    Owned<VkDescriptorSetLayout> set_layout;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> pipeline;
};

}  // namespace gloam::gpu
