#pragma once

#include <vector>

#include "gpu/commands.hpp"

namespace gloam::gpu {

/// Numbered timestamps of the device.
class Timer {
public:
    Timer(const Device& device, std::uint32_t count);

    /// Each stamp must be reset before it is written.
    void reset(const Commands& commands, std::uint32_t first, std::uint32_t count) const;
    /// Notes when all earlier commands have finished.
    void stamp(const Commands& commands, std::uint32_t number) const;
    /// The milliseconds from each of `count` finished stamps to the next.
    std::vector<double> intervals(std::uint32_t first, std::uint32_t count) const;

private:
    const Device& device_;
    Owned<VkQueryPool> pool_;
};

}  // namespace gloam::gpu
