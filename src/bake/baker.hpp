#pragma once

#include <atomic>

#include "scene/baked_light.hpp"
#include "scene/scene.hpp"

namespace gloam {

/// Thrown by work that was told to stop before it had anything to give.
struct Stopped : std::exception {
    const char* what() const noexcept override { return "stopped"; }
};

/// Shared between slow work and the thread, or the signal handler, that watches it.
struct BakeControl {
    std::atomic<bool> stop = false;   ///< the work notices it within a moment
    std::atomic<float> progress = 0;  ///< an estimate from 0 to 1, which never falls

    void throw_if_stopped() const {
        if (stop) throw Stopped();
    }
};

/// Path-traces a scene's lightmaps and probes on all cores, a round at a time. The result depends on the scene alone:
/// not on the number of cores, nor on where it was stopped and resumed.
class Baker {
public:
    /// Lays out the lightmaps and traces the sun's masks, which may take seconds. `control` must outlive the baker.
    /// Throws Stopped or Error.
    Baker(const Scene& scene, BakeControl& control);
    ~Baker();

    /// Adds one round of samples, or as much of it as comes before a stop. The first rounds are short.
    void refine();
    /// Whether the noise is low, or each texel has the level's number of samples.
    bool is_done() const;

    /// The light so far, denoised and ready for the renderer.
    std::shared_ptr<const BakedLight> snapshot() const;

    std::size_t texels() const;
    /// On average, for each texel.
    float samples() const;
    const std::vector<std::string>& notes() const;

    /// All that has been traced, for a later baker of the same scene.
    std::string progress() const;
    /// Goes on from there. False, with nothing changed, if it is damaged or from another scene or release.
    bool resume(std::string_view progress);

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

}  // namespace gloam
