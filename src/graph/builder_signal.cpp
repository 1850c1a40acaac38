// The part of Builder that converts the picture: from the input, between effects, and to the output.

#include "graph/builder.hpp"

namespace gloam {
namespace {

Stage signal_stage(std::string_view entry) {
    return {graph_shader("signal.glsl"), entry};
}

/// True if stored numbers already are Signal::Encoded.
bool is_srgb(const Encoding& encoding) {
    return encoding.transfer == Transfer::Srgb && encoding.primaries == Primaries::Rec709;
}

/// The stage that takes `encoding` to linear light, or back.
Stage coding_stage(std::string_view entry, const Encoding& encoding, const glm::mat3& primaries) {
    Stage stage = signal_stage(entry);
    stage.option("transfer", static_cast<int>(encoding.transfer))
        .uniform("white", encoding.white_luminance)
        .option("other_primaries", encoding.primaries != Primaries::Rec709)
        .uniform("primaries", primaries);
    return stage;
}

Stage resampling_stage(const Graph& graph, ImageId image, Extent to) {
    const Extent from = graph[image].size;
    const auto spread = [](int old_side, int side) { return side < old_side ? 0.5f / side : 0; };
    Stage stage = signal_stage("resample");
    stage.filtered("color", image, 4)
        .uniform("spread", glm::vec2(spread(from.width, to.width), spread(from.height, to.height)));
    return stage;
}

bool is_plain_linear(const Encoding& encoding) {
    return encoding.transfer == Transfer::Linear && encoding.primaries == Primaries::Rec709;
}

}  // namespace

void Builder::set_picture(ImageId image, std::optional<Signal> signal) {
    state_.picture = image;
    if (!signal) return;
    state_.tone_mapped = state_.tone_mapped || signal == Signal::DisplayLinear;
    if (!look_.srgb_numbers) state_.signal = *signal;
}

void Builder::require(Signal signal) {
    if (!look_.srgb_numbers) convert(signal);
}

float Builder::white() const {
    return state_.signal == Signal::Luminance ? white_luminance() / luminance_unit : 1;
}

void Builder::decode_input() {
    const Encoding& encoding = format_.input.encoding;
    state_.signal = is_srgb(encoding) ? Signal::Encoded : Signal::Exposed;
    state_.white_luminance = encoding.white_luminance;
    state_.picture = add(signal_stage("load")
                             .read("stored", input_)
                             .size(graph_[input_].size)
                             .option("is_float", traits(format_.input.format).is_float)
                             .option("is_half", format_.input.format == PixelFormat::Rgba16f));
    if (graph_[input_].size != size()) set_picture(add(resampling_stage(graph_, picture(), size())));
    if (!is_srgb(encoding) && !is_plain_linear(encoding)) {
        apply(coding_stage("decode", encoding, primaries_conversion(encoding.primaries, Primaries::Rec709)));
    }
    if (look_.srgb_numbers) convert(Signal::Encoded);
}

void Builder::convert(Signal signal) {
    const auto step = [&](Signal result, const Stage& stage) {
        state_.signal = result;
        apply(stage);
    };
    if (state_.signal == signal) return;
    const Signal relative = state_.tone_mapped ? Signal::DisplayLinear : Signal::Exposed;
    const float white = white_luminance() / luminance_unit;

    if (state_.signal == Signal::Encoded) step(relative, signal_stage("to_light"));
    if (state_.signal == Signal::Luminance) step(relative, signal_stage("rescale").uniform("factor", 1 / white));
    if (signal == Signal::Encoded) step(signal, signal_stage("to_encoded"));
    if (signal == Signal::Luminance) step(signal, signal_stage("rescale").uniform("factor", white));
}

void Builder::encode(const Encoding& encoding) {
    convert(is_srgb(encoding) ? Signal::Encoded : Signal::Exposed);
    if (is_srgb(encoding) || is_plain_linear(encoding)) return;
    if (state_.tone_mapped && encoding.is_hdr_display() && !look_.srgb_numbers)
        apply(signal_stage("limit").uniform("headroom", encoding.headroom()));
    apply(coding_stage("encode", encoding, primaries_conversion(Primaries::Rec709, encoding.primaries)));
}

void Builder::add_probe(const Probe& probe) {
    const State before = state_;
    const Encoding& output = format_.output.encoding;
    convert(Signal::Exposed);
    const ImageId light = picture();
    encode(scope_encoding(output));
    const ImageId signal = picture();
    state_ = before;

    // An sRGB picture has no luminance of its own, so on an SDR display its white is taken to be the usual one.
    const float display_white = (output.is_hdr_display() ? output : Encoding::sdr()).white_luminance;
    constexpr Extent group{16, 4};
    add_kernel(Stage(graph_shader("probe.glsl"), "probe")
                   .texels("light", light, 0.1f)
                   .texels("signal", signal)
                   .amplifies(Amplification::Chaos)  // the readout has more digits than a half float
                   .writes_buffer("block", "ProbeBlock", add_buffer(sizeof(ProbeBlock), Report::Probe))
                   .option("side", probe_side)
                   .option("samples", static_cast<int>(probe_grid.area()))
                   .uniform("center", glm::vec2(probe.at))
                   .uniform("pixel_size", 1.0f / glm::vec2(format_.size.width, format_.size.height))
                   .uniform("white_luminance", state_.tone_mapped ? display_white : white_luminance())
                   .option("is_tone_mapped", state_.tone_mapped),
               {group, {probe_grid.width / group.width, probe_grid.height / group.height}});
}

void Builder::encode_output() {
    const Encoding& encoding = format_.output.encoding;
    const bool same_encoding = encoding == format_.input.encoding;
    // The input in the output's encoding: where they are the same, to the bit.
    const auto untouched = [&] {
        if (same_encoding) return add(signal_stage("stored_color").read("stored", fitted(input_)));
        state_ = {};
        decode_input();
        encode(encoding);
        return picture();
    };

    if (any_effect_) {
        encode(encoding);
        size_ = format_.size;
        const bool is_smooth = look_.smooth_upscale && graph_[picture()].size != size();
        set_picture(is_smooth ? add(resampling_stage(graph_, picture(), size())) : fitted(picture()));
        if (look_.opacity) {
            const ImageId result = picture();
            set_picture(add(signal_stage("look_opacity")
                                .read("color", result)
                                .read("untouched", untouched())
                                .uniform("opacity", *look_.opacity)));
        }
        if (format_.ui_mask != UiMask::None) {
            const ImageId result = picture();
            set_picture(add(signal_stage("spare_interface")
                                .read("color", result)
                                .read("untouched", untouched())
                                .read("mask", ui_mask())));
        }
    } else {
        set_picture(untouched());
    }

    if (const int bits = format_.output.dither_bits; bits > 0)
        apply(signal_stage("dither_output").uniform("code", 1.0f / static_cast<float>((1 << bits) - 1)));

    Stage store = signal_stage(format_.keep_alpha ? "store_with_alpha" : "store");
    if (format_.keep_alpha) store.read("stored", fitted(input_));
    GraphImage& output = graph_[add(store.read("color", picture()))];
    output.source = ImageSource::Output;
    output.format = format_.output.format;
    output.saturate = any_effect_ || format_.output.format != format_.input.format;
}

}  // namespace gloam
