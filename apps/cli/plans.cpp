// The commands that report on a look's plan: explain and bench.

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grading.hpp"
#include "graph/builder.hpp"
#include "sample/demo.hpp"

namespace gloam::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string size_text(Extent size) {
    return fmt::format("{}x{}", size.width, size.height);
}

Json describe(const Plan& plan, const Pass& pass) {
    const GraphStage& root = plan.graph.stages[pass.fused.root()];
    Json stages = Json::array();
    for (const int stage : pass.fused.stages) stages.push_back(plan.graph.stages[stage].label);
    std::string writes = "a buffer";
    if (root.output) {
        const GraphImage& image = plan.graph[*root.output];
        const auto slot = plan.allocation_of.find(*root.output);
        const bool is_extended = image.extended && plan.allocations[slot->second].format == image.format;
        writes = slot == plan.allocation_of.end()
                     ? "the output, " + size_text(image.size)
                     : fmt::format("image {}, {} {}{}", slot->second + 1, size_text(image.size),
                                   traits(plan.allocations[slot->second].format).name,
                                   is_extended ? " with extra bits" : "");
    }
    Json result = {{"name", pass.label}, {"stages", stages}, {"writes", writes}, {"once", pass.once}};
    if (pass.fused.tile) result["tiled_after"] = plan.graph.stages[plan.graph[*pass.fused.tile].producer].label;
    return result;
}

Json describe(const Plan& plan) {
    Json passes = Json::array();
    for (const Pass& pass : plan.passes) passes.push_back(describe(plan, pass));
    return {{"size", size_text(plan.graph.format.size)}, {"memory_bytes", plan.memory_bytes()}, {"passes", passes}};
}

std::string summary(const Plan& plan) {
    const std::size_t count = plan.passes.size();
    return fmt::format("{} {} at {}, with {:.1f} MB of intermediate images", count, count == 1 ? "pass" : "passes",
                       size_text(plan.graph.format.size), static_cast<double>(plan.memory_bytes()) / 1e6);
}

void print(const Json& json) {
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

/// The sample frame as a game would present it. It is small, since drawing it is not what is measured.
Frame sample_game_frame(Session& session) {
    Frame frame = sample::render_demo(session.device(), session.services(), {960, 540}, 1);
    frame.picture = {recoded(frame.picture.pixels, frame.picture.encoding, Encoding::sdr(), PixelFormat::Rgba8)};
    return frame;
}

}  // namespace

void explain(const ExplainOptions& options) {
    FrameFormat format{.size = parse_size(options.size)};
    if (options.hdr) format.input = {PixelFormat::Rgba16f, Encoding::scene_linear()};
    if (!options.no_depth) format.depth = DepthFormat{format.size};
    const DeviceProfile device = options.target == "cpu" ? DeviceProfile::cpu() : DeviceProfile::gpu();
    const Plan plan = make_plan(build_graph(open_look(options.look), format), {device, !options.no_fuse});
    print_notes(plan.graph.notes);

    Json json = describe(plan);
    for (std::size_t i = 0; options.glsl && i < plan.passes.size(); ++i)
        json["passes"][i]["glsl"] = plan.passes[i].glsl;
    if (options.json) return print(json);
    fmt::print("{}\n", summary(plan));
    for (int number = 1; const Json& pass : json["passes"]) {
        fmt::print("\n{:>3}  {}\n     writes {}{}\n", number++, pass.value("name", ""), pass.value("writes", ""),
                   pass.value("once", false) ? ", only when its parameters change" : "");
        if (pass.contains("tiled_after")) fmt::print("     keeps a tile after {}\n", pass.value("tiled_after", ""));
        if (options.glsl) fmt::print("\n{}", pass.value("glsl", ""));
    }
}

void bench(const BenchOptions& options) {
    const Look look = open_look(options.look, options.signal);
    const bool has_input = !options.frame.input.empty();
    if (!has_input && !(options.frame.depth.empty() && options.frame.ui_mask.empty()))
        fail("--depth and --ui-mask need --input");
    Session session(options.device);
    Frame frame = has_input ? open_frame(options.frame, look.may_use_depth()) : sample_game_frame(session);
    if (!options.frame.camera_position.empty() || !options.frame.camera_target.empty())
        frame.state.camera.view_from_world = camera_pose(options.frame);
    const Extent size = !options.size.empty() ? parse_size(options.size)
                        : has_input           ? frame.picture.pixels.size()
                                              : Extent{1920, 1080};
    frame.picture.pixels = resized(frame.picture.pixels, size);
    if (frame.depth) frame.depth = resized(*frame.depth, size);
    if (frame.ui_mask) frame.ui_mask = resized(*frame.ui_mask, size);

    const auto start = std::chrono::steady_clock::now();
    const auto processor =
        session.compile(look, frame.format(output_format(options.signal, "bench.tif", PixelFormat::Rgba8)));
    const std::chrono::duration<double, std::milli> preparation = std::chrono::steady_clock::now() - start;
    const Plan& plan = processor->plan();
    print_notes(plan.graph.notes);
    const FrameTimes times = processor->measure(frame, options.seconds);
    session.require_valid();

    Json json = {{"device", session.device_info().name()},
                 {"prepare_ms", preparation.count()},
                 {"frames", times.frames.size()},
                 {"median_ms", percentile(times.frames, 0.5)},
                 {"p95_ms", percentile(times.frames, 0.95)}};
    json.update(describe(plan));
    for (std::size_t i = 0; i < plan.passes.size(); ++i)
        json["passes"][i]["median_ms"] = percentile(times.passes[i], 0.5);
    if (options.json) return print(json);
    fmt::print("{}: {}\n{:9.3f} ms a frame (median of {}; 95% within {:.3f})\n\n", session.device_info().name(),
               summary(plan), json.value("median_ms", 0.0), times.frames.size(), json.value("p95_ms", 0.0));
    for (const Json& pass : json["passes"])
        fmt::print("{:9.3f} ms  {}\n", pass.value("median_ms", 0.0), pass.value("name", ""));
}

}  // namespace gloam::cli
