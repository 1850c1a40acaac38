#include "graph/shader_writer.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "graph/pass_resources.hpp"
#include "graph/shader_library.hpp"
#include "graph/uniform_block.hpp"

namespace gloam {
namespace {

/// Below this cost per pixel, a thread of a large image takes several pixels.
constexpr float light_pass_cost = 400;

constexpr std::string_view preamble = R"(#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_cpp_style_line_directive : require
)";

/// Stages that nearly every pass has, and that would only clutter its name.
bool is_routine(const GraphStage& stage) {
    constexpr std::array<std::string_view, 6> entries = {"load",   "stored_color", "constant",
                                                         "mix_in", "store",        "store_with_alpha"};
    return std::ranges::count(entries, stage.entry) > 0;
}

class ShaderWriter {
public:
    ShaderWriter(const Graph& graph, const Fusion& fusion, const FusedPass& fused, const PlanOptions& options)
        : graph_(graph), fusion_(fusion), options_(options), root_(graph.stages[fused.root()]) {
        pass_.fused = fused;
        pass_.once = root_.once;
    }

    Pass write() && {
        if (root_.output) write_store(*root_.output);
        std::vector<std::string> labels;
        for (const int index : pass_.fused.stages) {
            write_stage(index);
            if (!is_routine(graph_.stages[index])) labels.push_back(graph_.stages[index].label);
        }
        pass_.label = labels.empty() ? "copy" : joined(labels, " + ");

        const Dispatch dispatch = root_.dispatch ? *root_.dispatch : write_image_main();
        if (root_.dispatch)
            code_ += fmt::format("void main() {{ {}(); }}\n", local_name(pass_.fused.root(), root_.entry));
        pass_.groups = dispatch.groups;
        pass_.glsl = fmt::format(
            "{}layout(local_size_x = {}, local_size_y = {}) in;\n{}{}{}{}{}{}", preamble, dispatch.group_size.width,
            dispatch.group_size.height, graph_shader("frame_block.glsl").text, uniform_block(),
            library_code(library_uses_, options_.device), resources_.declarations(), schedule_state(), code_);
        return std::move(pass_);
    }

private:
    const std::optional<ImageId>& tile() const { return pass_.fused.tile; }

    /// Stages are numbered within the pass, so that equal passes have equal text.
    std::string local_name(int stage, std::string_view name) const {
        return fmt::format("s{}_{}", std::ranges::find(pass_.fused.stages, stage) - pass_.fused.stages.begin(), name);
    }

    std::string uniform_block() const {
        std::vector<Uniform> members = resources_.constants();
        for (const int index : pass_.fused.stages) {
            for (const Uniform& uniform : graph_.stages[index].uniforms)
                members.push_back({local_name(index, uniform.name), uniform.type, uniform.array_size});
        }
        return uniform_declarations(members, options_.device);
    }

    std::string call(int index, const std::function<std::string(ImageId)>& point_value) {
        const GraphStage& stage = graph_.stages[index];
        std::vector<std::string> arguments;
        for (const std::string_view name : stage.module->function(stage.entry).arguments) {
            const auto read = std::ranges::find(stage.reads, name, &Read::name);
            if (read != stage.reads.end() && read->access == Access::Point) {
                arguments.push_back(point_value(read->image));
            } else if (name == "pixel") {
                arguments.push_back(
                    fmt::format("Pixel(p, (vec2(p) + 0.5) * {})", resources_.texel_size_of(*stage.output)));
            } else {
                fail("{}: nothing gives '{}' its argument '{}'", stage.module->name(), stage.entry, name);
            }
        }
        return fmt::format("{}({})", local_name(index, stage.entry), joined(arguments, ", "));
    }

    /// The name of a function from a pixel to the output of `root` there, which is written if it is new.
    std::string evaluator(int root) {
        std::string name = local_name(root, "evaluate");
        if (!evaluators_.insert(root).second) return name;
        const std::optional<ImageId> from_tile = root == pass_.fused.root() ? tile() : std::nullopt;

        std::string body;
        std::map<ImageId, std::string> variables;
        const auto define = [&](ImageId image, const std::string& value) {
            const std::string variable = fmt::format("v{}", variables.size());
            body += fmt::format("    {} {} = {};\n", glsl_type(graph_[image]), variable, value);
            return variables[image] = variable;
        };
        const auto point_value = [&](ImageId image) {
            if (variables.contains(image)) return variables[image];
            return define(image, image == from_tile ? "tile_at(ivec2(0))" : resources_.fetch(image, "p"));
        };
        for (const int index : stages_at_pixel(graph_, fusion_.stored, root, from_tile)) {
            const GraphStage& stage = graph_.stages[index];
            if (has_stored_window(stage)) body += fmt::format("    {} = p;\n", local_name(index, "here"));
            define(*stage.output, call(index, point_value));
        }
        const ImageId output = *graph_.stages[root].output;
        code_ += fmt::format("{} {}(ivec2 p) {{\n{}    return {};\n}}\n", glsl_type(graph_[output]), name, body,
                             variables[output]);
        return name;
    }

    bool has_stored_window(const GraphStage& stage) const {
        return std::ranges::any_of(
            stage.reads, [&](const Read& read) { return read.access == Access::Window && read.image != tile(); });
    }

    /// Writes the functions through which a stage reads an image, and notes their names.
    void write_accessors(int index, const Read& read, Options& names) {
        const GraphImage& image = graph_[read.image];
        const auto define_body = [&](std::string_view suffix, std::string_view parameters, const std::string& body) {
            const std::string name = read.name + std::string(suffix);
            names[name] = local_name(index, name);
            code_ += fmt::format("{} {}({}) {{ {} }}\n", glsl_type(image), names[name], parameters, body);
        };
        const auto define = [&](std::string_view suffix, std::string_view parameters, const std::string& value) {
            define_body(suffix, parameters, fmt::format("return {};", value));
        };
        if (image.content != FileContent::Picture) {
            const auto constant = [&](int number) { return resources_.table_constant(read.image, number); };
            names[read.name + "_size"] = constant(0);
            names[read.name + "_scale"] = fmt::format("vec3({}, {}, {})", constant(1), constant(2), constant(3));
            names[read.name + "_offset"] = fmt::format("vec3({}, {}, {})", constant(4), constant(5), constant(6));
            return define("_texel", "ivec3 p", resources_.fetch(read.image, "p"));
        }
        const BindingKind sampler = read.access == Access::Tiled      ? BindingKind::Repeating
                                    : read.access == Access::Filtered ? BindingKind::Linear
                                                                      : BindingKind::Nearest;
        const std::string size = resources_.size_of(read.image, sampler);
        names[read.name + "_size"] = size;
        const auto clamped = [&](std::string_view position) {
            return fmt::format("clamp({}, ivec2(0), {} - 1)", position, size);
        };

        if (read.access == Access::Window) {
            // A user's offset may be anything, and a tile ends at the radius.
            const std::string offset = graph_.stages[index].module->is_users()
                                           ? fmt::format("clamp(offset, -{0}, {0})", read.radius)
                                           : "offset";
            define("_at", "ivec2 offset",
                   read.image == tile()
                       ? fmt::format("tile_at({})", offset)
                       : resources_.fetch(read.image, clamped(local_name(index, "here") + " + " + offset)));
        } else if (read.access == Access::Composed) {
            const std::string warp = local_name(image.producer, graph_.stages[image.producer].entry);
            define("_sample", "vec2 uv",
                   fmt::format("{}(Pixel({}, clamp(uv, 0.0, 1.0)))", warp,
                               clamped(fmt::format("ivec2(uv * vec2({}))", size))));
        } else if (!fusion_.is_stored(read.image)) {
            define("_texel", "ivec2 p", fmt::format("{}({})", evaluator(image.producer), clamped("p")));
        } else {
            define("_texel", "ivec2 p", resources_.fetch(read.image, clamped("p"), sampler));
            if (sampler != BindingKind::Nearest) {
                define_body("_sample", "vec2 uv", resources_.filtering(read.image, sampler));
            } else if (image.levels > 1) {
                define("_level", "ivec2 p, int level", resources_.fetch(read.image, "p", sampler, "level"));
            }
        }
    }

    void write_stage(int index) {
        const GraphStage& stage = graph_.stages[index];
        Options names;
        for (const Declaration* declaration : stage.code)
            names[std::string(declaration->name)] = local_name(index, declaration->name);
        for (const BufferUse& use : stage.buffers) names[use.name] = local_name(index, use.name);

        if (has_stored_window(stage)) code_ += fmt::format("ivec2 {};\n", local_name(index, "here"));
        for (const Read& read : stage.reads) {
            if (read.access != Access::Point) write_accessors(index, read, names);
        }
        const auto rename = [&](const NameUse& use) -> std::optional<std::string> {
            if (use.name == "params" && !use.member.empty()) {
                const bool is_array = std::ranges::find(stage.uniforms, use.member, &Uniform::name)->array_size > 0;
                return uniform_access(local_name(index, use.member), is_array, options_.device);
            }
            const std::string_view name = use.member.empty() ? use.name : stage.options.find(use.member)->second;
            if (const auto found = names.find(name); found != names.end()) return found->second;
            library_uses_.push_back({name, "", use.is_call || !use.member.empty()});
            return use.member.empty() ? std::nullopt : std::optional<std::string>(name);
        };
        for (const Declaration* declaration : stage.code) {
            code_ += stage.module->with_place(*declaration, declaration->rewritten(rename));
            for (const BufferUse& use : stage.buffers) {
                if (use.type != declaration->name) continue;
                const BindingKind kind = use.writes ? BindingKind::WrittenBuffer : BindingKind::ReadBuffer;
                code_ += fmt::format("layout(std140, binding = {0}) {1} Buffer{0} {{ {2} {3}; }};\n",
                                     resources_.add_binding({.kind = kind, .buffer = use.buffer}),
                                     use.writes ? "coherent buffer" : "uniform", names[use.type], names[use.name]);
            }
        }
        code_ += "#line 1 \"generated\"\n";
    }

    void write_store(ImageId image) {
        code_ += fmt::format("void store_pixel(ivec2 p, {} value) {{\n{}}}\n", glsl_type(graph_[image]),
                             resources_.storing(image));
    }

    /// Writes the main function of a pass that computes an image, from one of the schedule_*.glsl files.
    Dispatch write_image_main() {
        const DeviceProfile& device = options_.device;
        const GraphImage& image = graph_[*root_.output];
        const bool is_large = image.size.area() >= device.large_image_pixels;
        const bool is_light = is_large && pass_.fused.cost_per_pixel < light_pass_cost;
        const Extent group = tile() ? device.tile_group_size : device.group_size;
        const Extent block = !tile()    ? Extent{1, is_light ? device.rows_per_thread : 1}
                             : is_large ? device.large_tile_block
                                        : device.tile_block;

        schedule_names_ = {{"Output", std::string(glsl_type(image))},
                           {"output_size", resources_.size_of(*root_.output)},
                           {"block_width", std::to_string(block.width)},
                           {"block_height", std::to_string(block.height)},
                           {"radius", std::to_string(pass_.fused.tile_radius)}};
        if (tile()) {
            schedule_names_["Tiled"] = glsl_type(graph_[*tile()]);
            schedule_names_["tiled_channels"] = std::to_string(graph_[*tile()].channels);
            schedule_names_["evaluate_tiled"] = evaluator(graph_[*tile()].producer);
        }
        schedule_names_["evaluate"] = evaluator(pass_.fused.root());
        const bool is_shared = device.tile_memory == TileMemory::Shared;
        schedule_.emplace(graph_shader(!tile()     ? "schedule_direct.glsl"
                                       : is_shared ? "schedule_shared.glsl"
                                                   : "schedule_registers.glsl"));
        code_ += schedule_code([](const Declaration& declaration) { return declaration.name == "main"; });
        Extent threads{image.size.divided(block.width).width, image.size.divided(block.height).height};
        if (tile() && !is_shared) std::swap(threads.width, threads.height);
        return {group, {threads.divided(group.width).width, threads.divided(group.height).height}};
    }

    /// The schedule's tile and its accessor, which the stages need before main() can be declared.
    std::string schedule_state() const {
        return schedule_ ? schedule_code([](const Declaration& declaration) { return declaration.name != "main"; })
                         : "";
    }

    std::string schedule_code(bool (*wanted)(const Declaration&)) const {
        std::string code;
        for (const Declaration& declaration : schedule_->declarations()) {
            if (!wanted(declaration)) continue;
            code += schedule_->with_place(declaration, declaration.rewritten([&](const NameUse& use) {
                const auto found = schedule_names_.find(use.name);
                return found != schedule_names_.end() ? std::optional(found->second) : std::nullopt;
            }));
        }
        return code;
    }

    const Graph& graph_;
    const Fusion& fusion_;
    const PlanOptions& options_;
    const GraphStage& root_;
    Pass pass_;
    PassResources resources_{graph_, options_, pass_};
    std::string code_;
    std::set<int> evaluators_;
    std::vector<NameUse> library_uses_ = {{"Pixel"},
                                          {"half_max"},
                                          {"finite", "", true},
                                          {"round_to_half", "", true},
                                          {"to_extended_halves", "", true},
                                          {"from_extended_halves", "", true},
                                          {"quad_at", "", true},
                                          {"blended", "", true}};
    std::optional<GlslModule> schedule_;
    Options schedule_names_;
};

}  // namespace

Pass write_pass(const Graph& graph, const Fusion& fusion, const FusedPass& fused, const PlanOptions& options) {
    return ShaderWriter(graph, fusion, fused, options).write();
}

}  // namespace gloam
