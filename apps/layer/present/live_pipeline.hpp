#pragma once

#include "gpu/pipeline.hpp"
#include "graph/probe.hpp"
#include "session/game.hpp"

namespace gloam::layer {

/// The game's look as a pipeline that follows its edits. New numbers show in the next frame. A new structure
/// compiles on the worker while the old pipeline keeps running. Callers hold the game's mutex.
class LivePipeline {
public:
    /// What the overlay needs of the pipeline.
    struct Editing {
        /// Every opacity is then a number in the buffer, so that not even the first touch of such a slider compiles.
        bool is_open = false;
        std::optional<Probe> probe;

        bool operator==(const Editing&) const = default;
    };

    LivePipeline(const gpu::Device& device, Game& game, int frames_in_flight)
        : device_(device), game_(game), frames_in_flight_(frames_in_flight) {}

    /// The newest pipeline that works; null until there is one.
    const std::shared_ptr<gpu::Pipeline>& follow(const FrameFormat& format, const Editing& editing);
    const std::shared_ptr<gpu::Pipeline>& current() const { return pipeline_; }

    /// Lets go of the pipeline, so that follow() starts over.
    void reset();

private:
    struct Compilation {
        std::uint64_t files_version = 0;
        bool is_done = false;
        std::shared_ptr<gpu::Pipeline> pipeline;
    };

    void compile(Graph graph);

    const gpu::Device& device_;
    Game& game_;
    int frames_in_flight_;
    std::shared_ptr<gpu::Pipeline> pipeline_;
    std::uint64_t files_version_ = 0;
    std::shared_ptr<Compilation> compilation_;
    std::optional<std::tuple<std::uint64_t, FrameFormat, Editing>> followed_;
};

}  // namespace gloam::layer
