#include "present/live_pipeline.hpp"

#include "base/error.hpp"
#include "graph/builder.hpp"

namespace gloam::layer {

const std::shared_ptr<gpu::Pipeline>& LivePipeline::follow(const FrameFormat& format, bool is_being_edited) {
    if (compilation_ && compilation_->is_done) {
        if (compilation_->pipeline) {
            pipeline_ = compilation_->pipeline;
            files_version_ = compilation_->files_version;
        }
        compilation_.reset();
    }
    const std::tuple wanted(game_.look_version, format, is_being_edited);
    if (compilation_ || followed_ == wanted) return pipeline_;
    followed_ = wanted;

    // A game may have no depth in one frame and have it in the next, so no look can insist on it.
    Look look = game_.look;
    look.depth_optional = true;
    if (is_being_edited && !look.effects.empty()) {
        look.opacity = look.opacity.value_or(1);
        for (Effect& effect : look.effects) effect.set("opacity", effect.number("opacity"));
    }
    try {
        Graph graph = build_graph(look, format);
        if (!pipeline_ || files_version_ != game_.files_version || !pipeline_->update(graph)) compile(std::move(graph));
    } catch (const Error& error) {
        game_.complain(game_.problem = error.what());
    }
    return pipeline_;
}

void LivePipeline::compile(Graph graph) {
    compilation_ = std::make_shared<Compilation>(Compilation{game_.files_version});
    game_.in_background([&device = device_, &game = game_, waiter = std::weak_ptr(compilation_),
                         graph = std::move(graph), frames = frames_in_flight_](Remote& remote) {
        if (waiter.expired()) return;
        std::shared_ptr<gpu::Pipeline> pipeline;
        std::string problem;
        try {
            pipeline = std::make_shared<gpu::Pipeline>(device, remote, make_plan(graph, {device.profile()}),
                                                       gpu::PipelineOptions{.frames_in_flight = frames});
        } catch (const std::exception& error) {
            problem = error.what();
        }
        const std::lock_guard lock(game.mutex);
        if (const auto compilation = waiter.lock()) *compilation = {compilation->files_version, true, pipeline};
        if (!pipeline) return game.complain(game.problem = problem);
        game.detail(fmt::format("compiled {} for {}x{}{}: {} passes", game.look_name, graph.format.size.width,
                                graph.format.size.height, graph.format.depth ? "" : " without depth",
                                pipeline->plan().passes.size()));
    });
}

void LivePipeline::reset() {
    pipeline_.reset();
    compilation_.reset();
    followed_.reset();
}

}  // namespace gloam::layer
