#pragma once

#include "gpu/device.hpp"
#include "gpu/services.hpp"
#include "graph/plan.hpp"

namespace gloam::gpu {

VkDescriptorType descriptor_type(BindingKind kind);

/// A pass's shader, compiled for a device. Passes with the same text can share one.
struct Kernel {
    Kernel(const Device& device, Services& services, const Pass& pass);

    Owned<VkDescriptorSetLayout> set_layout;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> pipeline;
};

}  // namespace gloam::gpu
