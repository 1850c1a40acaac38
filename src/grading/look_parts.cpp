#include "grading/look_parts.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "graph/builder.hpp"
#include "graph/plan.hpp"

namespace gloam {
namespace {

bool mentions(const GraphStage& stage, std::string_view text) {
    return std::ranges::any_of(stage.code, [&](const Declaration* code) { return code->text.contains(text); });
}

/// What the effect needs besides a pixel's colour; empty if nothing.
std::string_view need_of(const Effect& effect, Look alone) {
    constexpr Extent size{64, 64};
    alone.effects = {effect};
    const Plan plan = make_plan(build_graph(alone, {.size = size, .depth = DepthFormat{size}}), {.fuse = false});
    const Graph& graph = plan.graph;
    if (effect.is_set("region")) return "a region";
    if (plan.reads(ImageSource::Depth)) return "depth";

    // Tables and textures may be read anywhere, but not what comes from the picture.
    std::vector<bool> is_picture(graph.images.size());
    std::string_view need;
    for (const Pass& pass : plan.passes) {
        const GraphStage& stage = graph.stages[pass.fused.root()];
        if (stage.dispatch) return "other pixels";
        for (const Read& read : stage.reads) {
            if (graph[read.image].source != ImageSource::Color && !is_picture[static_cast<std::size_t>(read.image)])
                continue;
            if (read.access != Access::Point) return "other pixels";
            is_picture[static_cast<std::size_t>(*stage.output)] = true;
        }
        if (graph.is_table(stage)) continue;
        if (need.empty() && mentions(stage, "frame.time")) need = "time";
        if (mentions(stage, ".uv") || mentions(stage, ".index")) need = "each pixel's position";
    }
    return need;
}

}  // namespace

Look first_effects(Look look, std::size_t count) {
    if (count < look.effects.size()) look.effects.erase(look.effects.begin() + count, look.effects.end());
    return look;
}

std::size_t count_through(Look look, std::string_view label) {
    if (label == "input" && std::ranges::count(look.effects, label, &Effect::label) == 0) return 0;
    return &look.find(label) - look.effects.data() + 1;
}

Look ungraded(Look look) {
    const auto grade = std::ranges::find_if(look.effects, [](const Effect& effect) {
        return effect.flag("enabled") && (effect.type().name == "tonemap" || effect.type().name == "lut");
    });
    look.effects.erase(grade, look.effects.end());
    return look;
}

Look without_luts(Look look) {
    for (Effect& effect : look.effects) {
        if (effect.type().name == "lut") effect.set("enabled", false);
    }
    return look;
}

ColorWork color_work(const Look& look) {
    const Look empty{.srgb_numbers = look.srgb_numbers, .opacity = look.opacity, .folder = look.folder};
    ColorWork work{empty};
    for (const Effect& effect : look.effects) {
        if (!effect.flag("enabled")) continue;
        const std::string_view need = need_of(effect, empty);
        if (need.empty()) work.look.effects.push_back(effect);
        if (!need.empty())
            work.notes.push_back(fmt::format("a LUT cannot hold {}, which needs {}", effect.label(), need));
    }
    return work;
}

}  // namespace gloam
