#include "render/frame_timer.hpp"

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "render/shot.hpp"

namespace gloam {

std::vector<std::pair<std::string, double>> time_frames(OwnDevice& device, Renderer& renderer, const Scene& scene, View view,
                                                        const RenderTarget& target) {
    if (!device.info().has_timer) fail("{} has no timer", device.info().name());
    const gpu::Device& core = device.device();
    const auto stamp_count = static_cast<std::uint32_t>(8 * view.samples);
    const auto stamps = core.make(core.CreateQueryPool, core.DestroyQueryPool,
                                  {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, stamp_count});
    std::vector<std::string> order;
    std::map<std::string, std::vector<double>> times;
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    for (int frame = 0; frame < 5 || std::chrono::steady_clock::now() < end; ++frame) {
        view.camera = orbited(view.camera, scene, frame % 2 == 0 ? 0.1f : -0.1f);
        std::vector<std::string> passes;
        device.run([&](const gpu::Commands& commands) {
            const auto stamp = [&](std::string_view pass) {
                core.CmdWriteTimestamp(commands.handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *stamps, passes.size());
                passes.emplace_back(pass);
            };
            core.CmdResetQueryPool(commands.handle, *stamps, 0, stamp_count);
            stamp("");
            renderer.record(commands, view, target, stamp);
        });
        std::vector<std::uint64_t> ticks(passes.size());
        gpu::check(core.GetQueryPoolResults(core.handle, *stamps, 0, ticks.size(), std::span(ticks).size_bytes(), ticks.data(),
                                            sizeof(std::uint64_t), VK_QUERY_RESULT_64_BIT),
                   "reading the device's timer");
        for (std::size_t i = 1; i < passes.size(); ++i) {
            if (!times.contains(passes[i])) order.push_back(passes[i]);
            times[passes[i]].resize(frame + 1);
            times[passes[i]].back() += static_cast<double>(ticks[i] - ticks[i - 1]) * core.properties.limits.timestampPeriod * 1e-6;
        }
    }
    std::vector<std::pair<std::string, double>> medians;
    for (const std::string& pass : order) {
        std::ranges::sort(times[pass]);
        medians.emplace_back(pass, times[pass][times[pass].size() / 2]);
    }
    return medians;
}

}  // namespace gloam
