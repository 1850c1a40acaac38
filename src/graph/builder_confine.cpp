// The part of Builder that carries out opacity, depth_range and region for every effect.

#include <glm/geometric.hpp>

#include <utility>

#include "base/error.hpp"
#include "graph/builder.hpp"

namespace gloam {
namespace {

Stage confine_stage(const Effect& effect, std::string_view entry) {
    Stage stage(effect, graph_shader("confine.glsl"), entry);
    stage.precision(Precision::Half);
    return stage;
}

/// Gives the stage a flat polygon: each edge as (start, end), and the box around them.
Stage& with_polygon(Stage& stage, const std::vector<glm::vec2>& corners) {
    std::vector<glm::vec4> edges;
    glm::vec2 low = corners.front();
    glm::vec2 high = low;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        edges.emplace_back(corners[i], corners[(i + 1) % corners.size()]);
        low = glm::min(low, corners[i]);
        high = glm::max(high, corners[i]);
    }
    return stage.uniform("edges", edges).uniform("bounds", glm::vec4(low, high)).cost(20.0f * corners.size());
}

Stage screen_region(const Effect& effect, Extent size) {
    std::vector<glm::vec2> corners;
    for (const Numbers& point : effect.rows("region"))
        corners.emplace_back(point[0] * size.width, point[1] * size.height);
    Stage stage = confine_stage(effect, "screen_region");
    return with_polygon(stage, corners);
}

Stage world_region(const Effect& effect) {
    std::vector<glm::vec3> points;
    for (const Numbers& point : effect.rows("region")) points.emplace_back(point[0], point[1], point[2]);
    const glm::vec3 origin = points.front();

    // The widest triangle of the fan gives the plane, even if the polygon crosses itself.
    glm::vec3 normal(0);
    glm::vec3 across(0);
    for (std::size_t i = 2; i < points.size(); ++i) {
        const glm::vec3 candidate = glm::cross(points[i - 1] - origin, points[i] - origin);
        if (glm::length(candidate) <= glm::length(normal)) continue;
        normal = candidate;
        across = points[i] - origin;
    }
    if (glm::length(normal) == 0) fail("the points of 'region' lie on one line");
    const glm::mat3 axes(glm::normalize(across), glm::normalize(glm::cross(normal, across)), glm::normalize(normal));

    std::vector<glm::vec2> corners;
    for (const glm::vec3 point : points) {
        const glm::vec3 local = (point - origin) * axes;
        if (std::abs(local.z) > 0.01f * glm::length(local)) fail("the points of 'region' must lie on one plane");
        corners.emplace_back(local);
    }
    Stage stage = confine_stage(effect, "world_region");
    return with_polygon(stage, corners).uniform("origin", origin).uniform("axes", axes);
}

/// Instructions for a pixel of `image`, in the stages from `first` on that could run in one thread. None if they read
/// a window, since skipping them would cost them their tile.
std::optional<float> skippable_cost(const Graph& graph, ImageId image, int first) {
    constexpr float read_cost = 12;
    if (graph[image].producer < first) return 0;
    const GraphStage& stage = graph.stages[graph[image].producer];
    float cost = stage.cost;
    for (const Read& read : stage.reads) {
        if (read.access == Access::Window) return std::nullopt;
        cost +=
            read.access == Access::Point ? skippable_cost(graph, read.image, first).value_or(0) : read.taps * read_cost;
    }
    return cost;
}

}  // namespace

void Builder::confine(const Effect& effect, const State& before) {
    const bool has_range = effect.is_set("depth_range");
    const bool has_region = effect.is_set("region");
    if (!has_range && !has_region && !effect.is_set("opacity")) return;

    const ImageId in_range =
        has_range ? add(confine_stage(effect, "depth_range").read("depth", depth())) : constant(true);
    ImageId in_region = constant(true);
    if (has_region) {
        const bool in_world = effect.text("region_space") == "world";
        if (effect.rows("region").front().size() != (in_world ? 3 : 2)) {
            fail("'region' takes [x, y] points, or [x, y, z] with region_space = \"world\"");
        }
        in_region = add(in_world ? world_region(effect)
                                       .option("has_depth", raw_depth_.has_value())
                                       .read("depth", raw_depth_ ? depth() : constant(false))
                                 : screen_region(effect, size()));
    }

    // The mix happens in the effect's output signal, so the old picture is converted to that.
    State after = std::exchange(state_, before);
    convert(after.signal);
    const ImageId old_picture = picture();
    // Part of the frame may stay as it was, so it counts as tone mapped only if it did before. Opacity alone must not
    // undo that, since editors give every effect one.
    if (has_range || has_region) after.tone_mapped = before.tone_mapped;
    state_ = after;

    if (after.annotations != before.annotations) {
        state_.annotations = add(confine_stage(effect, "mix_in_annotations")
                                     .read("drawn", *after.annotations)
                                     .read("before", before.annotations ? *before.annotations : constant(false))
                                     .read("in_range", in_range)
                                     .read("in_region", in_region));
    }

    // A read by texel runs the effect only where the shader asks for it. The planner is told to expect a quarter.
    constexpr float worth_a_branch = 150;
    const bool skips = (has_range || has_region) &&
                       skippable_cost(graph_, picture(), graph_[before.picture].producer + 1) > worth_a_branch;
    Stage mix(effect, graph_shader("confine.glsl"), skips ? "mix_in_where_needed" : "mix_in");
    if (skips) mix.texels("color", picture(), 0.25f);
    apply(mix.read("before", old_picture).read("in_range", in_range).read("in_region", in_region));
}

}  // namespace gloam
