#pragma once

#include "gpu/pipeline.hpp"
#include "session/game.hpp"

namespace gloam::layer {

/// The game's look as a pipeline that follows its edits. New numbers show in the next frame. A new structure
/// compiles on the worker while the old pipeline keeps running. Callers hold the game's mutex.
class LivePipeline {
public:
    LivePipeline(const gpu::Device& device, Game& game, int frames_in_flight)
        : device_(device), game_(game), frames_in_flight_(frames_in_flight) {}

    /// The newest pipeline that works; null until there is one. With `is_being_edited`, every opacity is a number
    /// in the buffer, so that not even the first touch of such a slider compiles.
    const std::shared_ptr<gpu::Pipeline>& follow(const FrameFormat& format, bool is_being_edited);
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
    std::optional<std::tuple<std::uint64_t, FrameFormat, bool>> followed_;
};

}  // namespace gloam::layer
