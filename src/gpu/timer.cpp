#include "gpu/timer.hpp"

namespace gloam::gpu {

Timer::Timer(const Device& device, std::uint32_t count)
    : device_(device),
      pool_(device.make(device.CreateQueryPool, device.DestroyQueryPool,
                        {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, count})) {}

void Timer::reset(const Commands& commands, std::uint32_t first, std::uint32_t count) const {
    device_.CmdResetQueryPool(commands.handle, *pool_, first, count);
}

void Timer::stamp(const Commands& commands, std::uint32_t number) const {
    device_.CmdWriteTimestamp(commands.handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *pool_, number);
}

std::vector<double> Timer::intervals(std::uint32_t first, std::uint32_t count) const {
    std::vector<std::uint64_t> ticks(count);
    check(device_.GetQueryPoolResults(device_.handle, *pool_, first, count, std::span(ticks).size_bytes(), ticks.data(),
                                      sizeof(std::uint64_t), VK_QUERY_RESULT_64_BIT),
          "reading the device's timer");
    const double milliseconds_per_tick = device_.properties.limits.timestampPeriod * 1e-6;
    std::vector<double> times;
    for (std::size_t i = 1; i < ticks.size(); ++i)
        times.push_back(static_cast<double>(ticks[i] - ticks[i - 1]) * milliseconds_per_tick);
    return times;
}

}  // namespace gloam::gpu
