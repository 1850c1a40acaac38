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

/// The bits of specialisation constants, by their number.
using Constants = std::map<std::uint32_t, std::uint32_t>;

/// Text that differs for each shader and each set of constants.
std::string kernel_key(const std::string& glsl, const Constants& constants);

/// A compute shader, compiled for a device, with one descriptor set.
struct Kernel {
    Kernel(const Device& device, Services& services, const Pass& pass, const Constants& constants = {});
    Kernel(const Device& device, Services& services, const std::string& glsl,
           const std::vector<VkDescriptorType>& types, std::uint32_t push_bytes, const Constants& constants = {});

    void dispatch(const Commands& commands, VkDescriptorSet set, const void* push_constants, Extent groups) const;

    std::uint32_t push_constant_bytes;

    Owned<VkDescriptorSetLayout> set_layout;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> pipeline;
};

}  // namespace gloam::gpu
