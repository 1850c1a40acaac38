#include "preview/live_bake.hpp"

#include <algorithm>

#include "bake/bake_folder.hpp"
#include "bake/fingerprint.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam::studio {
namespace {
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::string fingerprint_of(const Scene& scene) {
    const BakeFingerprint print(scene);
    return fmt::format("{} {} {} {}", print.whole(), joined(print.shapes, ","), scene.bake.samples, scene.bake.seed);
}

bool have_same_models(const Scene& one, const Scene& other) {
    return std::ranges::equal(one.placements, other.placements, [](const Placement& a, const Placement& b) {
        return a.model == b.model && a.bake.baked == b.bake.baked;
    });
}

}  // namespace

void LiveBake::follow(std::shared_ptr<const Scene> scene, const std::filesystem::path& saved) {
    saved_ = saved;
    if (scene == scene_) return;
    if (!scene || !scene_ || !have_same_models(*scene, *scene_)) light_.reset();
    scene_ = std::move(scene);
    status_ = {};
    resume();
}

void LiveBake::resume() {
    worker_.replace([this, scene = scene_, saved = saved_](const std::stop_token& stop) {
        try {
            if (scene) refine(scene, saved, stop);
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the next job is waiting
        }
    });
}

void LiveBake::refine(const std::shared_ptr<const Scene>& scene, const std::filesystem::path& saved,
                      const std::stop_token& stop) {
    control_.stop = false;
    const std::stop_callback forward(stop, [&] { control_.stop = true; });
    // During a drag, the cores are better spent on the picture.
    if (!pause(stop, 300ms)) return;
    if (std::string fingerprint = fingerprint_of(*scene); !baker_ || fingerprint != fingerprint_) {
        baker_.reset();
        snapshot_.reset();
        control_.progress = 0;
        baked_scene_ = scene;
        fingerprint_ = std::move(fingerprint);
        baker_.emplace(*scene, control_);
        resume_bake(saved, *baker_);
    }
    // Each new light is denoised and drawn, so they come ever more rarely.
    const auto start = Clock::now();
    for (auto next = start; !baker_->is_done();) {
        snapshot_.reset();
        baker_->refine();
        control_.throw_if_stopped();
        if (Clock::now() < next) continue;
        publish(scene);
        next = Clock::now() + std::clamp<Clock::duration>(Clock::now() - start, 1s, 10s);
    }
    publish(scene);
}

void LiveBake::publish(const std::shared_ptr<const Scene>& scene) {
    if (!snapshot_) snapshot_ = baker_->snapshot();
    const Status status{control_.progress, baker_->samples(), baker_->is_done(), baker_->notes()};
    mailbox_.post([this, scene, status, light = snapshot_] {
        if (scene != scene_) return;
        light_ = light;
        status_ = status;
    });
}

void LiveBake::save(const std::filesystem::path& folder, const Mailbox::Message& done) {
    worker_.add([this, folder, done, scene = scene_](const std::stop_token&) {
        if (!scene || !baker_ || fingerprint_of(*scene) != fingerprint_)
            fail("the bake has not caught up with the last edit yet");
        write_bake(folder, *scene, *baker_);
        mailbox_.post(done);
    });
    resume();
}

}  // namespace gloam::studio
