#pragma once

#include <variant>

#include "gpu/kernel.hpp"

namespace gloam::gpu {

struct Sampled {
    ImageRef image;
};

struct Written {
    ImageRef image;
};

/// A texelFetch source, a storage image or a storage buffer.
using Descriptor = std::variant<Sampled, Written, VkBuffer>;

/// Descriptor sets for the few kernels of one frame that belong to no plan.
class DescriptorArena {
public:
    explicit DescriptorArena(const Device& device);

    /// Once the frame has finished, frees its sets for the next.
    void reset() const;

    /// Runs `kernel` with these bindings, from 0, after all earlier compute work.
    void dispatch(const Commands& commands, const Kernel& kernel, std::initializer_list<Descriptor> bindings,
                  const void* push_constants, Extent groups) const;

private:
    const Device& device_;
    Owned<VkDescriptorPool> pool_;
    Owned<VkSampler> sampler_;
};

}  // namespace gloam::gpu
