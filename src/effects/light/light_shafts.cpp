#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

/// Each sweep fills the gaps of the one before, so three of 6 reads take 216 steps towards the light.
constexpr int sweeps = 3;
constexpr int taps = 6;

/// The reads of one sweep, as a distance from the light relative to the pixel's own, and a weight. Distances and
/// weights are both powers of the step's number, so sweeps multiply out to one even fade.
std::vector<glm::vec4> sweep_taps(float length, int sweep) {
    const float step = std::log(1 - length) / std::pow(static_cast<float>(taps), sweep + 1.0f);
    std::vector<glm::vec4> result(taps);
    float sum = 0;
    for (int i = 0; i < taps; ++i) sum += std::exp(step * i);
    for (int i = 0; i < taps; ++i) result[i] = {std::exp(step * i), std::exp(step * i) / sum, 0, 0};
    return result;
}

void build(Builder& builder, const Effect& effect) {
    const bool has_depth = builder.has_depth();
    if (!has_depth) builder.note_no_depth_for("shadows, and takes all that is bright for the light");
    const ImageId depth = has_depth ? builder.depth() : builder.constant(false);
    const auto stage = [&](std::string_view entry) {
        return Stage(effect, entry)
            .option("has_depth", has_depth)
            .choose("light", effect.is_set("direction") ? "in_world" : "on_screen");
    };

    const Extent quarter = builder.size().divided(4);
    const ImageId sources = builder.add(
        stage("sources").read("color", builder.picture()).read("depth", depth).read("ui_mask", builder.ui_mask()));
    ImageId shafts = builder.add(stage("near_light").texels("sources", sources, 16).size(quarter));
    for (int sweep = sweeps - 1; sweep >= 0; --sweep) {
        shafts = builder.add(stage("sweep")
                                 .filtered("shafts", shafts, taps)
                                 .option("tap_count", taps)
                                 .uniform("taps", sweep_taps(effect.number("length"), sweep))
                                 .size(quarter));
    }
    builder.apply(stage("light_shafts").filtered("shafts", shafts).read("depth", depth));
}

}  // namespace

EffectType light_shafts() {
    return {
        .purpose = "Draws rays from a light through the gaps between things. Without depth, all that is bright shines.",
        .signal = Signal::Exposed,
        .depth = DepthUse::Sometimes,
        .parameters =
            {
                pair("position", {0.5f, 0.2f}, "", {-0.25f, 1.25f}, {-10, 10},
                     "Where the light is, in fractions of the frame from the top left."),
                channels(
                    "direction", 1, {-1, 1}, {-1e6f, 1e6f},
                    "Towards the light in world space, as [x, y, z]. It replaces `position`, and follows the camera.")
                    .optional(),
                number("intensity", 2, "", {0, 4}, {0, 1000}, "How much light the air scatters."),
                color("color", {1, 0.9f, 0.75f}, "Tints the shafts."),
                number("length", 0.8f, "", {0, 0.98f}, {0, 0.98f},
                       "The share of the way to the light over which a pixel gathers."),
                fraction("streaks", 0.6f, "Uneven air, which shows rays even where nothing stands before the light."),
                number("radius", 0.5f, "", {0.05f, 1.5f}, {0.001f, 100},
                       "How far around the light the picture shines, in frame heights."),
                number("threshold", 0.15f, "", {0, 2}, {0, 1e6f}, "Only luminance above this shines. 1 is white."),
                number("highlight_limit", 1, "", {0.2f, 20}, {0.01f, 1e4f},
                       "No pixel shines more than one of this value."),
                number("distance", 1000, "m", {1, 1000}, {0.01f, 1e9f},
                       "How far away the light is. Nearer things hide it; the sky never does."),
                number("air_depth", 10, "m", {0.1f, 100}, {0.001f, 1e7f},
                       "A surface this far away has 63% of the shafts in front of it, and a nearer one less."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
