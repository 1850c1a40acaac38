#include "render/frame_timer.hpp"

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "gpu/timer.hpp"
#include "render/shot.hpp"

namespace gloam {

std::pair<Renderer::Recorded, PassTimes> timed_frame(OwnDevice& device, Renderer& renderer, const View& view,
                                                     const RenderTarget& target) {
    const auto stamp_count = static_cast<std::uint32_t>(8 * view.samples);
    const gpu::Timer timer(device.device(), stamp_count);
    Renderer::Recorded recorded;
    std::vector<std::string> passes;
    device.run([&](const gpu::Commands& commands) {
        const auto stamp = [&](std::string_view pass) {
            if (!device.info().has_timer) return;
            timer.stamp(commands, passes.size());
            passes.emplace_back(pass);
        };
        timer.reset(commands, 0, stamp_count);
        stamp("");
        recorded = renderer.record(commands, view, target, stamp);
    });
    if (passes.empty()) return {recorded, {}};

    const std::vector<double> intervals = timer.intervals(0, passes.size());
    PassTimes times;
    for (std::size_t i = 1; i < passes.size(); ++i) {
        auto sum = std::ranges::find(times, passes[i], &PassTimes::value_type::first);
        if (sum == times.end()) sum = times.emplace(sum, passes[i], 0);
        sum->second += intervals[i - 1];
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
