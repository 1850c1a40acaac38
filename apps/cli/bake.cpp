#include "bake.hpp"

#include <unistd.h>

#include <future>

#include "bake/bake_folder.hpp"
#include "base/error.hpp"
#include "common.hpp"
#include "held_signals.hpp"
#include "scene/level.hpp"

namespace gloam::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto between_saves = 2min;  ///< the most that a power cut takes

void draw_bar(float progress) {
    constexpr int width = 40;
    const int filled = static_cast<int>(progress * width);
    fmt::print(stderr, "\r[{:#<{}}{: <{}}] {:3.0f}%", "", filled, "", width - filled, progress * 100);
}

Scene open_scene(const BakeOptions& options) {
    Level level = read_level(options.level);
    if (!options.lighting.empty()) replace_lighting(level, options.lighting);
    if (options.samples) level.document.settings.set("bake.samples", static_cast<float>(*options.samples));
    if (options.seed) level.document.settings.set("bake.seed", static_cast<float>(*options.seed));
    Scene scene = SceneLoader().load(level);
    print_notes(scene.notes);
    return scene;
}

Baker start_baker(const BakeOptions& options, const Scene& scene, BakeControl& control) {
    try {
        return {scene, control};
    } catch (const Error& error) {
        fail("{}: {}", options.level, error.what());
    }
}

/// Gives what to tell the user.
std::string bake_until_stopped(const BakeOptions& options, BakeControl& control) {
    const auto start = Clock::now();
    const std::string& folder = options.output;
    const Scene scene = open_scene(options);
    Baker baker = start_baker(options, scene, control);
    print_notes(baker.notes());
    const bool has_resumed = resume_bake(folder, baker);
    if (!has_resumed && holds_bake(folder))
        print_notes({folder + ": the bake there cannot be continued; starting anew"});
    const float samples_before = baker.samples();
    // The first save comes early, so that a folder that cannot be written costs little time.
    auto next_save = Clock::now() + 10s;
    while (!baker.is_done() && !control.stop) {
        baker.refine();
        if (Clock::now() < next_save || baker.is_done() || control.stop) continue;
        write_bake(folder, scene, baker);
        next_save = Clock::now() + between_saves;
    }
    if (!baker.is_done() && baker.samples() == samples_before) throw Stopped();
    write_bake(folder, scene, baker);
    return fmt::format("{}: {} texels with {:.0f} samples on average{}, in {:.1f} s{}", folder, baker.texels(),
                       baker.samples(), has_resumed ? fmt::format(" (resumed from {:.0f})", samples_before) : "",
                       std::chrono::duration<double>(Clock::now() - start).count(),
                       baker.is_done() ? "" : "; stopped, and the same command goes on from here");
}

}  // namespace

void run_watched(BakeControl& control, const std::function<void()>& work, const std::function<bool()>& must_stop) {
    const bool has_terminal = isatty(STDERR_FILENO) != 0;
    std::future<void> result = std::async(std::launch::async, work);
    while (result.wait_for(100ms) != std::future_status::ready) {
        if (must_stop && must_stop()) control.stop = true;
        if (has_terminal && control.progress > 0) draw_bar(control.progress);
    }
    if (has_terminal) std::fputs("\r\033[K", stderr);
    result.get();
}

void bake_level(const BakeOptions& options) {
    // Before any library starts a thread, which would take the signals.
    const HeldSignals signals;
    BakeControl control;
    std::string report;
    run_watched(control, [&] { report = bake_until_stopped(options, control); }, [&] { return signals.any_came(); });
    fmt::print("{}\n", report);
    std::fflush(stdout);  // a signal that was held ends the program next
}

}  // namespace gloam::cli
