#include "graph/builder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.hpp"
#include "graph/precision.hpp"

namespace gloam {
namespace {

Stage input_stage(std::string_view entry) {
    return {graph_shader("inputs.glsl"), entry};
}

int channels_of(const GraphStage& stage) {
    const Declaration& entry = stage.module->function(stage.entry);
    const auto* const found = std::ranges::find(glsl_types, entry.return_type);
    if (found == glsl_types.end()) {
        fail("{}:{}: '{}' must return a float or a vector of floats", stage.module->name(), entry.line, stage.entry);
    }
    return static_cast<int>(found - glsl_types.begin()) + 1;
}

/// True if a stage can afford to run the warps that give `image` for each of its `taps`.
bool can_compose(const Graph& graph, ImageId image, float taps) {
    constexpr int max_warps = 4;
    constexpr float max_taps = 9;
    for (int count = 1; count < max_warps && graph[image].producer >= 0; ++count) {
        const std::vector<Read>& reads = graph.stages[graph[image].producer].reads;
        if (reads.size() != 1 || !reads[0].is_warp) return false;
        taps *= reads[0].taps;
        if (reads[0].access != Access::Composed) return taps <= max_taps;
        image = reads[0].image;
    }
    return false;
}

std::string_view depth_encoding_name(DepthEncoding encoding) {
    return encoding == DepthEncoding::Metres ? "metres" : encoding == DepthEncoding::Raw ? "raw" : "reversed";
}

}  // namespace

Builder::Builder(const Look& look, const FrameFormat& format, const Graph* earlier)
    : look_(look),
      format_(format),
      size_(look.resolution.value_or(format.size)),
      graph_{format, size_},
      label_("input"),
      any_effect_(size_ != format.size) {
    if (earlier != nullptr) {
        for (const GraphStage& stage : earlier->stages) modules_.try_emplace(stage.module->text().data(), stage.module);
    }
    input_ = input_image(ImageSource::Color, format.input.format, 4);
    if (format.depth) {
        raw_depth_ = add_image(
            {.source = ImageSource::Depth, .size = format.depth->size, .format = PixelFormat::R32f, .channels = 1});
    }
    decode_input();
    input_light_ = picture();
}

ImageId Builder::input_image(ImageSource source, PixelFormat format, int channels) {
    const auto found = std::ranges::find(graph_.images, source, &GraphImage::source);
    if (found != graph_.images.end()) return ImageId(found - graph_.images.begin());
    return add_image(
        {.source = source, .size = format_.input_size.value_or(format_.size), .format = format, .channels = channels});
}

ImageId Builder::fitted(ImageId image) {
    const GraphImage& source = graph_[image];
    if (source.size == size()) return image;
    return add(input_stage(fmt::format("nearest{}", source.channels)).texels("stored", image));
}

ImageId Builder::add_image(GraphImage image) {
    graph_.images.push_back(std::move(image));
    return ImageId(graph_.images.size() - 1);
}

ImageId Builder::find_or_add_image(const GraphImage& image) {
    const auto found = std::ranges::find(graph_.images, image);
    return found != graph_.images.end() ? ImageId(found - graph_.images.begin()) : add_image(image);
}

GraphStage Builder::link(const Stage& stage) {
    auto& module = modules_[stage.shader_.text.data()];
    const EffectType* type = stage.effect_ != nullptr ? &stage.effect_->type() : nullptr;
    const bool is_users = type != nullptr && type->user_text && type->shader.text.data() == stage.shader_.text.data();
    if (!module) module = std::make_shared<const GlslModule>(stage.shader_, is_users ? type->user_text : nullptr);
    GraphStage linked = stage.linked(module);
    const bool is_main = is_users || (type != nullptr && linked.entry == type->name);
    linked.label = is_main ? label_ : stage.effect_ != nullptr ? label_ + '.' + linked.entry : linked.entry;

    // The first stage loads the input. It does nothing to 8-bit pixels, so those are filtered without a copy.
    for (Read& read : linked.reads) {
        if (read.is_warp && can_compose(graph_, read.image, read.taps)) read.access = Access::Composed;
        const bool is_filtered = read.access == Access::Filtered || read.access == Access::Tiled;
        if (is_filtered && graph_[read.image].producer == 0 && format_.input.format == PixelFormat::Rgba8) {
            GraphImage colors = graph_[input_];
            colors.channels = 3;
            read.image = find_or_add_image(colors);
        }
    }
    return linked;
}

PixelFormat Builder::storage_format(Precision precision, int channels) const {
    // Half floats have too few digits for 16-bit or full-float output, and too few stops for a full-float scene.
    const PixelFormat output = format_.output.format;
    const PixelFormat input = format_.input.format;
    const bool has_many_stops = input == PixelFormat::Rgba32f || (state_.keeps_shadows && input != PixelFormat::Rgba8);
    const bool picture_needs_full =
        output == PixelFormat::Rgba16 || output == PixelFormat::Rgba32f || (has_many_stops && !state_.tone_mapped);
    const bool full = precision == Precision::Full || (precision == Precision::Picture && picture_needs_full);
    if (full) return full_floats(channels);
    return channels == 1 ? PixelFormat::R16f : channels == 2 ? PixelFormat::Rg16f : PixelFormat::Rgba16f;
}

GraphImage Builder::output_of(const Stage& stage, int channels) const {
    GraphImage image{.size = stage.size_.value_or(size()), .channels = channels};
    image.format = storage_format(stage.precision_, image.channels);
    image.exact = stage.precision_ == Precision::Exact;
    const auto longest_side = static_cast<unsigned>(std::max(image.size.width, image.size.height));
    image.levels = std::min<int>(stage.levels_, std::bit_width(longest_side));
    if (stage.precision_ == Precision::Picture && state_.signal == Signal::Luminance) {
        // It follows exposure in steps of eight stops, since a new scale is a new structure.
        const float input_white = format_.input.encoding.white_luminance;
        const float steps = std::round(std::log2(input_white / white_luminance()) / 8);
        image.scale = luminance_unit / input_white * std::exp2(8 * steps);
    }
    return image;
}

ImageId Builder::add(const Stage& stage) {
    GraphStage linked = link(stage);
    GraphImage image = output_of(stage, channels_of(linked));
    for (const Read& read : linked.reads) {
        const bool is_aligned = read.access == Access::Point || read.access == Access::Window;
        if (is_aligned && graph_[read.image].size != image.size) {
            throw std::logic_error(
                fmt::format("{} reads '{}' by pixel, but their sizes differ", linked.label, read.name));
        }
    }

    // Equal values would do too, but then moving a slider could change the structure.
    if (linked.uniforms.empty()) {
        for (const GraphStage& earlier : graph_.stages) {
            if (!earlier.output || !earlier.same_work(linked)) continue;
            image.producer = graph_[*earlier.output].producer;
            if (graph_[*earlier.output] == image) return *earlier.output;
        }
    }
    image.producer = static_cast<int>(graph_.stages.size());
    linked.output = add_image(image);
    return *graph_.stages.emplace_back(std::move(linked)).output;
}

void Builder::add_kernel(const Stage& stage, Dispatch dispatch) {
    graph_.stages.emplace_back(link(stage)).dispatch = dispatch;
}

ImageId Builder::add_image_kernel(const Stage& stage, Dispatch dispatch, int channels) {
    GraphImage image = output_of(stage, channels);
    image.producer = static_cast<int>(graph_.stages.size());
    add_kernel(stage, dispatch);
    return graph_.stages.back().output.emplace(add_image(image));
}

BufferId Builder::add_buffer(int bytes, Report report) {
    graph_.buffers.push_back({bytes, report, label_});
    return BufferId(graph_.buffers.size() - 1);
}

ImageId Builder::file(const std::string& name) {
    return find_or_add_image({.source = ImageSource::File, .format = PixelFormat::Rgba8, .file = look_.resolve(name)});
}

ImageId Builder::lut(const std::string& name, FileContent table) {
    // A cube makes much of an error in the curves before it.
    const Precision precision = table == FileContent::LutCurves ? Precision::Full : Precision::Picture;
    return find_or_add_image({.source = ImageSource::File,
                              .format = storage_format(precision, 3),
                              .channels = 3,
                              .file = look_.resolve(name),
                              .content = table});
}

ImageId Builder::constant(bool one) {
    return add(input_stage("constant").option("one", one).precision(Precision::Exact));
}

void Builder::apply(Stage stage, std::optional<Signal> signal) {
    if (std::ranges::find(stage.stage_.reads, "color", &Read::name) == stage.stage_.reads.end()) {
        stage.read("color", picture());
    }
    set_picture(picture(), signal);
    set_picture(add(stage));
}

ImageId Builder::depth() {
    if (const auto known = named("depth")) return *known;
    if (!raw_depth_) throw MissingDepth{};
    return add(input_stage("linear_depth")
                   .texels("stored", *raw_depth_)
                   .option("same_size", format_.depth->size == size())
                   .choose("from", depth_encoding_name(format_.depth->encoding))
                   .precision(Precision::Full));
}

bool Builder::has_depth_for(std::string_view feature) {
    if (raw_depth_) return true;
    if (!look_.depth_optional) throw MissingDepth{};
    note_no_depth_for(feature);
    return false;
}

void Builder::note_no_depth_for(std::string_view feature) {
    graph_.notes.push_back(fmt::format("there is no depth, so {} runs without {}", label_, feature));
}

ImageId Builder::normals(ImageId depth, int step) {
    if (format_.layers[Layer::Normals] && !named("depth")) {
        return add(input_stage("given_normals")
                       .texels("stored", *layer(Layer::Normals))
                       .option("step", step)
                       .size(graph_[depth].size)
                       .precision(Precision::Full));
    }
    return add(input_stage("normals")
                   .window("depth", depth, 2, 9)
                   .option("step", step)
                   .size(graph_[depth].size)
                   .precision(Precision::Full));
}

ImageId Builder::ui_mask() {
    if (format_.ui_mask == UiMask::None) return constant(false);
    if (format_.ui_mask == UiMask::Alpha) {
        return add(input_stage("alpha_of").read("stored", fitted(input_)).precision(Precision::Half));
    }
    return fitted(input_image(ImageSource::UiMask, PixelFormat::R8, 1));
}

std::optional<ImageId> Builder::layer(Layer layer) {
    if (!format_.layers[layer]) return std::nullopt;
    const ImageId stored = fitted(input_image(source_of(layer), PixelFormat::Rgba32f, 4));
    if (layer != Layer::Volumetric) return add(input_stage("layer").read("stored", stored));
    return add(
        input_stage("volumetric").read("stored", stored).read("original", input_light_).read("color", picture()));
}

void Builder::note(std::string_view text) {
    graph_.notes.push_back(fmt::format("{} {}", label_, text));
}

ImageId Builder::sky_mask(bool include_sky) {
    if (include_sky || !has_depth_for("sparing the sky")) return constant(true);
    return add(input_stage("not_sky").read("depth", depth()).precision(Precision::Exact));
}

ImageId Builder::annotations() {
    return state_.annotations ? *state_.annotations : constant(false);
}

void Builder::annotate(ImageId mask) {
    state_.annotations =
        add(input_stage("either").read("first", annotations()).read("second", mask).precision(Precision::Half));
}

void Builder::set_named(std::string_view name, ImageId image) {
    state_.named.insert_or_assign(std::string(name), image);
}

std::optional<ImageId> Builder::named(std::string_view name) const {
    const auto found = state_.named.find(name);
    return found != state_.named.end() ? std::optional(found->second) : std::nullopt;
}

void Builder::add_effect(const Effect& effect) {
    label_ = effect.label();
    const std::string place = effect.place().empty() ? "" : effect.place() + ": ";
    const State untouched = state_;
    try {
        if (effect.type().signal) require(*effect.type().signal);
        const State before = state_;
        effect.type().build(*this, effect);
        confine(effect, before);
        any_effect_ = true;
    } catch (const MissingDepth&) {
        if (!look_.depth_optional) fail("{}{} needs depth, and this picture has none", place, label_);
        graph_.notes.push_back(fmt::format("there is no depth, so {} is left out", label_));
        state_ = untouched;
    } catch (const Error& error) {
        fail("{}{}: {}", place, label_, error.what());
    }
}

Graph Builder::finish() && {
    encode_output();
    widen_before_amplifiers(graph_);
    return std::move(graph_);
}

Graph build_graph(const Look& look, const FrameFormat& format, const std::optional<Probe>& probe,
                  const Graph* earlier) {
    Builder builder(look, format, earlier);
    for (std::size_t i = 0; i <= look.effects.size(); ++i) {
        if (probe && i == std::min(probe->after, look.effects.size())) builder.add_probe(*probe);
        if (i < look.effects.size() && look.effects[i].flag("enabled")) builder.add_effect(look.effects[i]);
    }
    Graph graph = std::move(builder).finish();
    for (GraphBuffer& buffer : graph.buffers) buffer.report = probe ? buffer.report : Report::None;
    return graph;
}

}  // namespace gloam
