#include "present/live_pipeline.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "grading/look_parts.hpp"
#include "graph/builder.hpp"

namespace gloam::layer {
namespace {

Look look_to_show(const Game& game, const FrameFormat& format) {
    const Encoding& screen = format.output.encoding;
    if (screen.transfer == Transfer::HlgGrading || screen.transfer == Transfer::Log) return ungraded(game.look);
    Look look = game.are_luts_on ? game.look : without_luts(game.look);
    const auto& expansion = game.catalog.find("expand_highlights");
    const bool has_its_own =
        std::ranges::any_of(look.effects, [&](const Effect& effect) { return &effect.type() == expansion.get(); });
    if (screen.is_hdr_display() && !format.input.encoding.is_hdr_display() && !has_its_own)
        look.effects.emplace_back(expansion);
    return look;
}

}  // namespace

const std::shared_ptr<gpu::Pipeline>& LivePipeline::follow(const FrameFormat& format, const Editing& editing) {
    if (compilation_ && compilation_->is_done) {
        if (compilation_->pipeline) {
            pipeline_ = compilation_->pipeline;
            files_version_ = compilation_->files_version;
        }
        compilation_.reset();
    }
    const std::tuple wanted(game_.look_version, format, editing);
    if (compilation_ || followed_ == wanted) return pipeline_;
    followed_ = wanted;

    // A game may have no depth in one frame and have it in the next, so no look can insist on it.
    Look look = look_to_show(game_, format);
    look.depth_optional = true;
    if (editing.is_open && !look.effects.empty()) {
        look.opacity = look.opacity.value_or(1);
        for (Effect& effect : look.effects) effect.set("opacity", effect.number("opacity"));
    }
    try {
        // Such a look hides detail on purpose, so only its result can be inspected.
        std::optional<Probe> probe = editing.probe;
        if (probe && look.conceals_input()) probe->after = Probe::at_output;
        Graph graph = build_graph(look, format, probe, pipeline_ ? &pipeline_->plan().graph : nullptr);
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
