#include "render/frame_timer.hpp"

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "render/shot.hpp"

namespace gloam {

std::pair<Renderer::Recorded, PassTimes> timed_frame(OwnDevice& device, Renderer& renderer, const View& view,
                                                     const RenderTarget& target) {
    const gpu::Device& core = device.device();
    const auto stamp_count = static_cast<std::uint32_t>(8 * view.samples);
    const auto stamps =
        core.make(core.CreateQueryPool, core.DestroyQueryPool,
                  {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, stamp_count});
    Renderer::Recorded recorded;
    std::vector<std::string> passes;
    device.run([&](const gpu::Commands& commands) {
        const auto stamp = [&](std::string_view pass) {
            if (!device.info().has_timer) return;
            core.CmdWriteTimestamp(commands.handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *stamps, passes.size());
            passes.emplace_back(pass);
        };
        core.CmdResetQueryPool(commands.handle, *stamps, 0, stamp_count);
        stamp("");
        recorded = renderer.record(commands, view, target, stamp);
    });
    if (passes.empty()) return {recorded, {}};

    std::vector<std::uint64_t> ticks(passes.size());
    gpu::check(core.GetQueryPoolResults(core.handle, *stamps, 0, ticks.size(), std::span(ticks).size_bytes(),
                                        ticks.data(), sizeof(std::uint64_t), VK_QUERY_RESULT_64_BIT),
               "reading the device's timer");
    PassTimes times;
    for (std::size_t i = 1; i < passes.size(); ++i) {
        auto sum = std::ranges::find(times, passes[i], &PassTimes::value_type::first);
        if (sum == times.end()) sum = times.emplace(sum, passes[i], 0);
        sum->second += static_cast<double>(ticks[i] - ticks[i - 1]) * core.properties.limits.timestampPeriod * 1e-6;
    }
    return {recorded, times};
}

PassTimes time_frames(OwnDevice& device, Renderer& renderer, const Scene& scene, View view,
                      const RenderTarget& target) {
    if (!device.info().has_timer) fail("{} has no timer", device.info().name());
    std::vector<PassTimes> frames;
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (frames.size() < 5 || std::chrono::steady_clock::now() < end) {
        view.camera = orbited(view.camera, scene, frames.size() % 2 == 0 ? 0.1f : -0.1f);
        frames.push_back(timed_frame(device, renderer, view, target).second);
    }
    PassTimes medians;
    for (std::size_t pass = 0; pass < frames.front().size(); ++pass) {
        std::ranges::sort(frames, {}, [&](const PassTimes& times) { return times[pass].second; });
        medians.push_back(frames[frames.size() / 2][pass]);
    }
    return medians;
}

}  // namespace gloam
