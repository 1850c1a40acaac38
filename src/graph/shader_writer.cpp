#include "graph/shader_writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "color/transfer.hpp"

namespace gloam {
namespace {

/// Below this cost per pixel and above this size, a thread takes several pixels.
constexpr float light_pass_cost = 400;
constexpr std::size_t large_image_pixels = 1 << 20;

constexpr std::string_view preamble = R"(#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_cpp_style_line_directive : require
)";

std::string_view type_of(const GraphImage& image) {
    constexpr std::array<std::string_view, 4> types = {"float", "vec2", "vec3", "vec4"};
    return types.at(image.channels - 1);
}

std::string_view swizzle_of(const GraphImage& image) {
    return std::string_view("rgba").substr(0, image.channels);
}

std::string with_place(const GlslModule& module, const Declaration& declaration, std::string_view text) {
    return fmt::format("#line {} \"{}\"\n{}\n", declaration.line, module.name(), text);
}

/// The declarations of the shared library that `uses` need.
std::string library_code(std::vector<NameUse> uses) {
    std::vector<EmbeddedFile> files = {graph_shader("library.glsl")};
    files.insert(files.end(), color_shaders().begin(), color_shaders().end());
    std::string code;
    for (const EmbeddedFile& file : files) {
        const GlslModule module(file);
        std::string part;
        for (const Declaration* declaration : module.reachable(uses)) {
            part += with_place(module, *declaration, declaration->text);
            uses.insert(uses.end(), declaration->uses.begin(), declaration->uses.end());
        }
        code.insert(0, part);
    }
    return code;
}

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
        if (root_.output) write_store();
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
        pass_.glsl =
            fmt::format("{}layout(local_size_x = {}, local_size_y = {}) in;\n{}{}{}{}{}{}", preamble,
                        dispatch.group_size.width, dispatch.group_size.height, graph_shader("frame_block.glsl").text,
                        uniform_block(), library_code(library_uses_), resources_, schedule_state(), code_);
        return std::move(pass_);
    }

private:
    const std::optional<ImageId>& tile() const { return pass_.fused.tile; }

    /// Stages are numbered within the pass, so that equal passes have equal text.
    std::string local_name(int stage, std::string_view name) const {
        return fmt::format("s{}_{}", std::ranges::find(pass_.fused.stages, stage) - pass_.fused.stages.begin(), name);
    }

    std::string constant(std::string_view type, glm::vec4 bits) {
        const std::string name = fmt::format("c{}", pass_.constants.size());
        pass_.constants.push_back(bits);
        constant_members_ += fmt::format("    {} {};\n", type, name);
        return "u." + name;
    }

    /// The names of a size as ivec2, and of its reciprocal.
    const std::pair<std::string, std::string>& size_constants(Extent size) {
        const auto [entry, is_new] = sizes_.try_emplace({size.width, size.height});
        if (is_new) {
            entry->second.first =
                constant("ivec2", {std::bit_cast<float>(size.width), std::bit_cast<float>(size.height), 0, 0});
            entry->second.second = constant("vec2", {1.0f / size.width, 1.0f / size.height, 0, 0});
        }
        return entry->second;
    }

    std::string size_of(ImageId image) { return size_constants(graph_[image].size).first; }

    std::string uniform_block() const {
        std::string members = constant_members_;
        for (const int index : pass_.fused.stages) {
            for (const Uniform& uniform : graph_.stages[index].uniforms) {
                members += fmt::format("    {} {}{};\n", uniform.type, local_name(index, uniform.name),
                                       uniform.array_size > 0 ? fmt::format("[{}]", uniform.array_size) : "");
            }
        }
        return members.empty()
                   ? ""
                   : fmt::format("layout(std140, align = 16, binding = 0) uniform Uniforms {{\n{}}} u;\n", members);
    }

    int add_binding(const Binding& binding) {
        pass_.bindings.push_back(binding);
        return static_cast<int>(pass_.bindings.size()) - 1 + first_resource_binding;
    }

    std::string sampler(ImageId image, BindingKind kind) {
        const Binding binding{kind, image};
        const auto found = std::ranges::find(pass_.bindings, binding);
        const bool is_new = found == pass_.bindings.end();
        const auto number = found - pass_.bindings.begin() + first_resource_binding;
        const bool is_lut = graph_[image].content != FileContent::Picture;
        if (is_new) {
            resources_ += fmt::format("layout(binding = {0}) uniform sampler{1}D image{0};\n", add_binding(binding),
                                      is_lut ? 3 : 2);
        }
        // Only the runtime reads the file. As constants, what it lacks costs nothing.
        for (int i = 0; is_new && is_lut && i < constants_per_lut_table; ++i) {
            resources_ += fmt::format("layout(constant_id = {}) const {} image{}_{} = 0;\n",
                                      constants_per_lut_table * number + i, i == 0 ? "int" : "float", number, i);
        }
        return fmt::format("image{}", number);
    }

    bool is_extended(const GraphImage& image) const { return image.extended && options_.fuse; }

    /// A vec4 that was read from `image`, as the image's own type and scale.
    std::string loaded(ImageId image, std::string_view texel) {
        const GraphImage& description = graph_[image];
        const std::string value = is_extended(description) ? fmt::format("from_extended_halves({})", texel)
                                                           : fmt::format("{}.{}", texel, swizzle_of(description));
        return description.scale == 1
                   ? value
                   : fmt::format("{} * {}", value, constant("float", glm::vec4(1 / description.scale)));
    }

    std::string fetch(ImageId image, std::string_view position, std::string_view level = "0") {
        return loaded(image,
                      fmt::format("texelFetch({}, {}, {})", sampler(image, BindingKind::Nearest), position, level));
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
                    fmt::format("Pixel(p, (vec2(p) + 0.5) * {})", size_constants(graph_[*stage.output].size).second));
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
            body += fmt::format("    {} {} = {};\n", type_of(graph_[image]), variable, value);
            return variables[image] = variable;
        };
        const auto point_value = [&](ImageId image) {
            if (variables.contains(image)) return variables[image];
            return define(image, image == from_tile ? "tile_at(ivec2(0))" : fetch(image, "p"));
        };
        for (const int index : stages_at_pixel(graph_, fusion_.stored, root, from_tile)) {
            const GraphStage& stage = graph_.stages[index];
            if (has_stored_window(stage)) body += fmt::format("    {} = p;\n", local_name(index, "here"));
            define(*stage.output, call(index, point_value));
        }
        const ImageId output = *graph_.stages[root].output;
        code_ += fmt::format("{} {}(ivec2 p) {{\n{}    return {};\n}}\n", type_of(graph_[output]), name, body,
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
        const auto define = [&](std::string_view suffix, std::string_view parameters, const std::string& value) {
            const std::string name = read.name + std::string(suffix);
            names[name] = local_name(index, name);
            code_ += fmt::format("{} {}({}) {{ return {}; }}\n", type_of(image), names[name], parameters, value);
        };
        if (image.content != FileContent::Picture) {
            const std::string table = sampler(read.image, BindingKind::Nearest);
            names[read.name + "_size"] = table + "_0";
            names[read.name + "_scale"] = fmt::format("vec3({0}_1, {0}_2, {0}_3)", table);
            names[read.name + "_offset"] = fmt::format("vec3({0}_4, {0}_5, {0}_6)", table);
            return define("_texel", "ivec3 p", fetch(read.image, "p"));
        }
        const bool is_filtered = read.access == Access::Filtered || read.access == Access::Tiled;
        const BindingKind filter = read.access == Access::Tiled ? BindingKind::Repeating : BindingKind::Linear;
        // Only the runtime knows how large a file's image is.
        const std::string size =
            image.source == ImageSource::File
                ? fmt::format("textureSize({}, 0)", sampler(read.image, is_filtered ? filter : BindingKind::Nearest))
                : size_of(read.image);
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
                   read.image == tile() ? fmt::format("tile_at({})", offset)
                                        : fetch(read.image, clamped(local_name(index, "here") + " + " + offset)));
        } else if (read.access == Access::Composed) {
            const std::string warp = local_name(image.producer, graph_.stages[image.producer].entry);
            define("_sample", "vec2 uv",
                   fmt::format("{}(Pixel({}, clamp(uv, 0.0, 1.0)))", warp,
                               clamped(fmt::format("ivec2(uv * vec2({}))", size))));
        } else if (!fusion_.is_stored(read.image)) {
            define("_texel", "ivec2 p", fmt::format("{}({})", evaluator(image.producer), clamped("p")));
        } else if (is_filtered) {
            const std::string texture = sampler(read.image, filter);
            define("_sample", "vec2 uv", loaded(read.image, fmt::format("textureLod({}, uv, 0.0)", texture)));
            define("_texel", "ivec2 p",
                   loaded(read.image, fmt::format("texelFetch({}, {}, 0)", texture, clamped("p"))));
        } else {
            define("_texel", "ivec2 p", fetch(read.image, clamped("p")));
            if (image.levels > 1) define("_level", "ivec2 p, int level", fetch(read.image, "p", "level"));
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
            if (use.name == "params" && !use.member.empty()) return "u." + local_name(index, use.member);
            const std::string_view name = use.member.empty() ? use.name : stage.options.find(use.member)->second;
            if (const auto found = names.find(name); found != names.end()) return found->second;
            library_uses_.push_back({name, "", use.is_call || !use.member.empty()});
            return use.member.empty() ? std::nullopt : std::optional<std::string>(name);
        };
        for (const Declaration* declaration : stage.code) {
            code_ += with_place(*stage.module, *declaration, declaration->rewritten(rename));
            for (const BufferUse& use : stage.buffers) {
                if (use.type != declaration->name) continue;
                const BindingKind kind = use.writes ? BindingKind::WrittenBuffer : BindingKind::ReadBuffer;
                code_ += fmt::format("layout(std140, binding = {0}) {1} Buffer{0} {{ {2} {3}; }};\n",
                                     add_binding({.kind = kind, .buffer = use.buffer}),
                                     use.writes ? "coherent buffer" : "uniform", names[use.type], names[use.name]);
            }
        }
        code_ += "#line 1 \"generated\"\n";
    }

    void write_store() {
        const GraphImage& image = graph_[*root_.output];
        constexpr std::array<std::string_view, 4> padding = {", 0.0, 0.0, 0.0", ", 0.0, 0.0", ", 0.0", ""};
        std::string texel = fmt::format("vec4(value{})", padding.at(image.channels - 1));
        if (image.scale != 1) texel += " * " + constant("float", glm::vec4(image.scale));
        const FormatTraits storage = traits(image.format);
        if (storage.is_float && image.saturate) {
            const bool is_half = storage.sample_bytes == 2 && (options_.fuse || image.source == ImageSource::Output);
            const std::string_view rounding = is_extended(image) ? "to_extended_halves" : "round_to_half";
            texel = is_half ? fmt::format("{}(finite({}, half_max))", rounding, texel)
                            : fmt::format("finite({}, 1e30)", texel);
        }
        std::string body = fmt::format("    vec4 texel = {};\n", texel);
        for (int level = 0; level < image.levels; ++level) {
            const int binding = add_binding({BindingKind::WrittenImage, *root_.output, level});
            resources_ += fmt::format("layout(binding = {0}) uniform writeonly image2D image{0};\n", binding);
            // Levels round their size down, so the last pixels of an odd level have no place in the next.
            body += fmt::format(
                "    if (((p.x | p.y) & {2}) == 0 && all(lessThan(p >> {1}, max({3} >> {1}, 1)))) imageStore(image{0}, "
                "p >> {1}, texel);\n",
                binding, level, (1 << level) - 1, size_of(*root_.output));
        }
        code_ += fmt::format("void store_pixel(ivec2 p, {} value) {{\n{}}}\n", type_of(image), body);
    }

    /// Writes the main function of a pass that computes an image, from a schedule in schedules.glsl.
    Dispatch write_image_main() {
        const DeviceProfile& device = options_.device;
        const GraphImage& image = graph_[*root_.output];
        const bool is_light = pass_.fused.cost_per_pixel < light_pass_cost && image.size.area() >= large_image_pixels;
        const Extent group = tile() ? device.tile_group_size : device.group_size;
        const Extent block = tile() ? device.tile_block : Extent{1, is_light ? device.rows_per_thread : 1};

        schedule_names_ = {{"Output", std::string(type_of(image))},
                           {"output_size", size_of(*root_.output)},
                           {"block_width", std::to_string(block.width)},
                           {"block_height", std::to_string(block.height)},
                           {"radius", std::to_string(pass_.fused.tile_radius)}};
        if (tile()) {
            schedule_names_["Tiled"] = type_of(graph_[*tile()]);
            schedule_names_["tiled_channels"] = std::to_string(graph_[*tile()].channels);
            schedule_names_["evaluate_tiled"] = evaluator(graph_[*tile()].producer);
        }
        schedule_names_["evaluate"] = evaluator(pass_.fused.root());
        const bool is_shared = device.tile_memory == TileMemory::Shared;
        schedule_.emplace(graph_shader(!tile()     ? "schedule_direct.glsl"
                                       : is_shared ? "schedule_shared.glsl"
                                                   : "schedule_registers.glsl"));
        code_ += schedule_code([](const Declaration& declaration) { return declaration.name == "main"; });
        return {group,
                {image.size.divided(group.width * block.width).width,
                 image.size.divided(group.height * block.height).height}};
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
            code += with_place(*schedule_, declaration, declaration.rewritten([&](const NameUse& use) {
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
    std::string constant_members_;
    std::string resources_;
    std::string code_;
    std::map<std::pair<int, int>, std::pair<std::string, std::string>> sizes_;
    std::set<int> evaluators_;
    std::vector<NameUse> library_uses_ = {{"Pixel"},
                                          {"half_max"},
                                          {"finite", "", true},
                                          {"round_to_half", "", true},
                                          {"to_extended_halves", "", true},
                                          {"from_extended_halves", "", true}};
    std::optional<GlslModule> schedule_;
    Options schedule_names_;
};

}  // namespace

Pass write_pass(const Graph& graph, const Fusion& fusion, const FusedPass& fused, const PlanOptions& options) {
    return ShaderWriter(graph, fusion, fused, options).write();
}

}  // namespace gloam
