#pragma once

#include <memory>

#include "gpu/commands.hpp"
#include "layer/client/options.hpp"

namespace gloam::client {

using gpu::check;
using gpu::Owned;

/// An instance with one device. It asks for no feature that gloam needs, as most games do not.
class Context {
    // First, so that they go last.
    std::unique_ptr<VkInstance_T, void (*)(VkInstance)> instance_;
    VkPhysicalDevice physical_;
    std::unique_ptr<VkDevice_T, void (*)(VkDevice)> handle_;

public:
    explicit Context(const Options& options);

    VkInstance instance() const { return instance_.get(); }
    VkPhysicalDevice physical() const { return physical_; }

    gpu::Device device;
    VkQueue graphics_queue;
    VkQueue present_queue;
};

}  // namespace gloam::client
