#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <array>
#include <numbers>
#include <utility>

#include "effects/edge_flow.hpp"
#include "effects/hatches.hpp"

namespace gloam::effects {
namespace {

constexpr int max_reach = 40;  ///< steps to either side
constexpr int max_layers = 4;

/// The weights of a blur of `sigma` steps (x) and of a wider one (y), from the centre outwards. Each adds up to 1.
std::vector<glm::vec2> blur_pair(const Effect& effect, float sigma, float widening, int least_reach = 1) {
    const bool is_peaked = effect.text("kernel") == "peaked";
    const glm::vec2 sigmas = glm::max(sigma * glm::vec2(1, widening), 0.01f);
    const float extent = is_peaked ? 2 * sigma : 2.5f * std::max(sigmas.x, sigmas.y) + 0.5f;
    const int reach = std::clamp(static_cast<int>(extent), least_reach, max_reach);

    std::vector<glm::vec2> weights = {is_peaked ? sigmas * std::sqrt(2 * std::numbers::pi_v<float>) : glm::vec2(1)};
    glm::vec2 total = weights[0];
    for (int step = 1; step <= reach; ++step) {
        total += 2.0f * weights.emplace_back(glm::exp(-0.5f * step * step / (sigmas * sigmas)));
    }
    for (glm::vec2& weight : weights) weight /= total;
    return weights;
}

/// A stage that reads each pixel on a straight line, with the weights of the narrow and the wide blur.
Stage line_stage(const Effect& effect, std::string_view entry) {
    const std::vector<glm::vec2> weights = blur_pair(effect, effect.number("line_width"), effect.number("spread"));
    std::vector<glm::vec4> taps(max_reach + 1);
    std::ranges::transform(weights, taps.begin(), [](glm::vec2 weight) { return glm::vec4(weight, 0, 0); });
    Stage stage(effect, entry);
    return stage.uniform("taps", taps).uniform("tap_count", static_cast<int>(weights.size()));
}

/// A stage that blurs `values` along the flow. One bilinear read stands for two steps: a tap has the narrow and the
/// wide weight, and the distance from the tap before.
Stage stroke_stage(const Effect& effect, std::string_view entry, ImageId flow, ImageId values,
                   std::vector<glm::vec2> weights, float step) {
    if (weights.size() % 2 == 0) weights.emplace_back(0);
    std::vector<glm::vec4> taps = {{weights[0], 0, 0}};
    float walked = 0;
    for (std::size_t i = 1; i < weights.size(); i += 2) {
        const glm::vec2 both = weights[i] + weights[i + 1];
        const float distance = step * (i + weights[i + 1].x / std::max(both.x, 1e-30f));
        taps.emplace_back(both, distance - std::exchange(walked, distance), 0);
    }
    const auto count = static_cast<int>(taps.size());
    taps.resize(max_reach / 2 + 1);
    Stage stage(effect, entry);
    return stage.filtered("flow", flow, 3)
        .filtered("values", values, 5)
        .uniform("taps", taps)
        .uniform("tap_count", count)
        .cost(150);
}

/// The picture's lightness, with its edges exaggerated.
ImageId add_response(Builder& builder, const Effect& effect, ImageId lightness, ImageId flow) {
    if (!effect.flag("follow_edges")) {
        const ImageId rows =
            builder.add(line_stage(effect, "blur_rows").filtered("lightness", lightness, 7).precision(Precision::Full));
        return builder.add(line_stage(effect, "blur_columns").filtered("rows", rows, 7));
    }
    const bool marks_ends = effect.flag("mark_ends");
    const ImageId across = builder.add(line_stage(effect, marks_ends ? "across_with_surround" : "across")
                                           .filtered("lightness", lightness, 5)
                                           .filtered("flow", flow));
    const auto weights = blur_pair(effect, effect.number("stroke_length"), marks_ends ? effect.number("spread") : 1);
    return builder.add(stroke_stage(effect, marks_ends ? "along_with_ends" : "along", flow, across, weights,
                                    effect.number("stroke_step")));
}

std::string layer_key(std::string_view key, int layer) {
    return layer == 0 ? std::string(key) : fmt::format("{}_{}", key, layer + 1);
}

Stage hatch_stage(Builder& builder, const Effect& effect, bool has_layers) {
    std::vector<glm::vec4> turns;
    for (int layer = 0; layer < max_layers; ++layer) {
        const float angle = effect.number(layer_key("hatch_angle", layer)) * std::numbers::pi_v<float> / 180;
        turns.push_back(glm::vec4(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)) /
                        effect.number(layer_key("hatch_scale", layer)));
    }
    Stage stage(effect, has_layers ? "cross_hatched" : "hatched");
    return stage.tiled("pattern", hatch_texture(builder, effect.text("hatch")), max_layers)
        .option("is_solid", effect.text("hatch") == "solid")
        .uniform("turns", turns);
}

void build(Builder& builder, const Effect& effect) {
    // `edge_strength` magnifies rounding as much as edges, so half floats would band.
    const ImageId lightness =
        builder.add(Stage(effect, "lightness").read("color", builder.picture()).amplifies().precision(Precision::Full));
    const ImageId flow = edge_flow(builder, lightness, effect.number("flow_blur"));

    const bool is_hatched = effect.is_set("hatch");
    const bool has_layers = is_hatched && effect.integer("hatch_layers") > 1;
    glm::vec4 thresholds{};
    for (int layer = 0; layer < max_layers; ++layer) thresholds[layer] = effect.number(layer_key("threshold", layer));
    ImageId tone = builder.add(Stage(effect, has_layers ? "layer_tones" : "tone")
                                   .read("response", add_response(builder, effect, lightness, flow))
                                   .uniform("thresholds", thresholds)
                                   .precision(Precision::Half));
    if (effect.flag("smooth")) {
        tone = builder.add(stroke_stage(effect, has_layers ? "smooth_layers" : "along", flow, tone,
                                        blur_pair(effect, effect.number("smooth_length"), 1, 0),
                                        effect.number("smooth_step"))
                               .precision(Precision::Half));
    }
    Stage paper = is_hatched ? hatch_stage(builder, effect, has_layers) : Stage(effect, "unhatched");
    paper.read("value", tone);
    const ImageId bare = builder.add(paper);
    if (effect.text("style") == "paper") {
        builder.set_picture(builder.add(Stage(effect, "on_paper").read("bare", bare)));
    } else {
        builder.apply(Stage(effect, "difference_of_gaussians").read("bare", bare));
    }
}

std::vector<Parameter> line_parameters() {
    const auto step = [](Name name, Help help) { return number(name, 1, "px", {0.5f, 2}, {0, 16}, help); };
    return {
        number("line_width", 1, "px", {0.4f, 4}, {0, 16},
               "The narrower of the two blurs, which sets how fine lines are."),
        number("spread", 1.6f, "", {1, 3}, {0, 10}, "How many times wider the other blur is."),
        number("edge_strength", 18, "", {0, 40}, {0, 1000}, "How strongly their difference darkens edges into lines."),
        choice("kernel", {"gaussian", "peaked"},
               "`peaked` gives every blur a heavier centre and a shorter tail, which is crisper and quicker."),
        channels("sensitivity", 1, {0, 2}, {0, 100}, "How much red, green and blue count towards lightness."),
        flag("follow_edges", true, "Draws lines as strokes along edges. Off, it is the plain filter, with its specks."),
        flow_blur_parameter(),
        number("stroke_length", 3, "steps", {0, 10}, {0, 20}, "Lines are averaged along edges over this distance."),
        step("stroke_step", "Longer steps reach further at the same cost."),
        flag("mark_ends", false, "Takes the difference along strokes too, which marks their ends."),
        flag("smooth", true, "Smooths the finished tones along edges, against jagged lines."),
        number("smooth_length", 1, "steps", {0, 5}, {0, 20}, "How far that smoothing reaches."),
        step("smooth_step", "As `stroke_step`, for the smoothing."),
    };
}

std::vector<Parameter> tone_parameters() {
    return {
        number("brightness", 1, "", {0.5f, 2}, {0, 1000}, "Multiplies lightness before it becomes tones."),
        choice("tones", {"threshold", "continuous", "steps", "soft_steps"},
               "How lightness becomes ink: below `threshold`, in proportion, in washes up to `threshold`, or in "
               "washes that run into each other."),
        number("threshold", 0.3f, "", {0, 1}, {0, 10}, "The lightness above which the paper stays bare."),
        number("softness", 0.15f, "", {0.02f, 0.5f}, {1e-4f, 1e4f},
               "The range of lightness over which `threshold` and `soft_steps` change tone."),
        integer("steps", 4, "", {1, 16}, {1, 256}, "The number of washes."),
        number("step_gamma", 1, "", {0.5f, 2}, {0.001f, 100}, "Above 1, `steps` gives more of the dark washes."),
        number("lighten", 1, "", {0.5f, 2}, {0, 100}, "Multiplies the tones, where 0 is ink and 1 is paper."),
        choice("style", {"paper", "color", "wash", "colored_pencil"},
               "Ink on paper; ink on the picture; ink, picture and paper from dark to light; or the picture's "
               "colours as the ink."),
        color("ink", {0, 0, 0}, "sRGB-encoded."),
        color("paper", {1, 1, 1}, "sRGB-encoded."),
        number("pencil_brightness", 0, "", {-0.5f, 0.5f}, {-10, 10}, "Added to the colours of `colored_pencil`."),
        number("pencil_saturation", 1.3f, "", {0, 4}, {0, 20}, "Of those colours; 1 changes nothing."),
    };
}

std::vector<Parameter> hatch_parameters() {
    std::vector<Parameter> parameters = {
        file("hatch", hatch_textures(), "Lays ink down through this image, which repeats."),
        integer("hatch_layers", 3, "", {1, max_layers}, {1, max_layers}, "Each layer has its own threshold."),
    };
    constexpr std::array<float, max_layers> angles = {35, -40, 80, -5};
    for (int layer = 0; layer < max_layers; ++layer) {
        if (layer > 0) {
            parameters.push_back(number(layer_key("threshold", layer), 0.3f + 0.15f * layer, "", {0, 1}, {0, 10},
                                        fmt::format("The lightness below which layer {} is drawn.", layer + 1)));
        }
        parameters.push_back(number(layer_key("hatch_angle", layer), angles.at(layer), "degrees", {-180, 180},
                                    {-360, 360}, fmt::format("Turns layer {} anticlockwise.", layer + 1)));
        parameters.push_back(number(layer_key("hatch_scale", layer), 1, "", {0.5f, 4}, {0.01f, 1000},
                                    fmt::format("Frame pixels for each pixel of layer {}.", layer + 1)));
    }
    return parameters;
}

}  // namespace

EffectType difference_of_gaussians() {
    std::vector<Parameter> parameters = line_parameters();
    std::ranges::copy(tone_parameters(), std::back_inserter(parameters));
    std::ranges::copy(hatch_parameters(), std::back_inserter(parameters));
    return {
        .purpose = "Redraws the picture in ink: lines along its edges, and washes or hatching in its shadows.",
        .signal = Signal::Encoded,
        .parameters = parameters,
        .build = build,
    };
}

}  // namespace gloam::effects
