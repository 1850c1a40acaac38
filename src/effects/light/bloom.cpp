#include <bit>

#include "effects/color/color_correction.hpp"

namespace gloam::effects {
namespace {

/// By default the smallest level is 12 to 23 pixels high, so the glow covers the same share of any frame.
int level_count(const Effect& effect, Extent size) {
    if (effect.is_set("levels")) return effect.integer("levels");
    return std::max<int>(1, std::bit_width(static_cast<unsigned>(size.height / 24)));
}

/// A stage that averages four reads, in which a stored value of 1 stands for `unit`.
Stage averaging(const Effect& effect, std::string_view entry, float unit = 1) {
    return Stage(effect, entry)
        .choose("average", effect.is_set("damping") ? "damped" : "plain")
        .uniform("damping", effect.number("damping") * unit);
}

/// The light that glows, at half the frame's size.
ImageId bright_light(Builder& builder, const Effect& effect) {
    const float threshold = effect.number("threshold");
    const float knee = std::max(threshold * effect.number("softness"), 1e-6f);
    const auto selecting = [&](Stage stage) {
        return stage.option("has_gamma", effect.is_set("gamma"))
            .uniform("ramp", glm::vec2(1, knee - threshold) / (2 * knee));
    };
    const ImageId applies = builder.sky_mask(effect.flag("include_sky"));
    const Extent half = builder.size().divided(2);
    if (effect.text("sampling") == "sparse") {
        return builder.add(selecting(averaging(effect, "sparse_sources"))
                               .texels("color", builder.picture(), 4)
                               .texels("applies", applies)
                               .texels("ui_mask", builder.ui_mask())
                               .size(half));
    }
    const ImageId sources = builder.add(selecting(Stage(effect, "sources"))
                                            .read("color", builder.picture())
                                            .read("applies", applies)
                                            .read("ui_mask", builder.ui_mask()));
    return builder.add(Stage(effect, "halve").texels("sources", sources, 4).size(half));
}

void build(Builder& builder, const Effect& effect) {
    const int count = level_count(effect, builder.size());
    // Levels round their size up, so each stage works in texels, where the factor is exactly 2.
    const auto size_of = [&](int level) { return builder.size().divided(2 << level); };

    std::vector<ImageId> down = {bright_light(builder, effect)};
    for (int level = 1; level < count; ++level) {
        down.push_back(builder.add(averaging(effect, "down").filtered("larger", down.back(), 4).size(size_of(level))));
    }

    ImageId glow = down.back();
    for (int level = count - 2; level >= 0; --level) {
        glow = builder.add(averaging(effect, "up", count - level - 1)
                               .read("own", down[level])
                               .filtered("smaller", glow, 4)
                               .uniform("own_share", 1.0f / (count - level))
                               .size(size_of(level)));
    }
    glow = builder.add(correction_stage(effect).read("color", glow).size(size_of(0)));
    builder.apply(Stage(effect, "bloom").filtered("glow", glow).option("has_gamma", effect.is_set("gamma")));
}

}  // namespace

EffectType bloom() {
    std::vector<Parameter> parameters = {
        number("intensity", 0.15f, "", {0, 1}, {0, 100}, "How much of the bright light is added as glow."),
        number("threshold", 0.8f, "", {0, 4}, {0, 1e6f},
               "The luminance at which half of a pixel's light glows. 1 is white."),
        fraction("softness", 0.75f, "0 is a hard cut at the threshold; at 1 the glow fades in from black."),
        number("highlight_limit", 64, "", {1, 200}, {0.01f, 1e6f},
               "No pixel glows more than one of this value, so that sparks do not flash."),
        integer("levels", 6, "", {1, 8}, {1, 12},
                "Each doubles the reach, from 2 pixels. Unset, it follows the frame's height.")
            .optional(),
        choice("sampling", {"every_pixel", "sparse"},
               "`sparse` looks at every fourth pixel, and averages before the threshold. Small lights then flicker."),
        number("damping", 1, "", {0, 4}, {0, 1000},
               "Bright spots spread less than wide areas do (Karis's average), and pulse a little as they move.")
            .optional(),
        pair("tap_distance", {0.75f, 0.5f}, "", {0.25f, 1.5f}, {0, 8},
             "How far out the filters read, in texels, on the way down the pyramid and up it."),
        choice("mode", {"add", "screen", "dodge", "glow_only"}, "How the glow joins the picture."),
        flag("include_sky", true, "Off, the sky does not glow. That needs depth."),
        number("gamma", 2.2f, "", {1, 3}, {0.2f, 5},
               "Values are raised to this power while they spread: 2.2 suits a look that works on sRGB numbers.")
            .optional(),
    };
    std::ranges::copy(correction_parameters(), std::back_inserter(parameters));
    return {
        .purpose = "Spreads a glow around bright light. The keys of `color_correction` grade the glow alone.",
        .signal = Signal::Exposed,
        .depth = DepthUse::Sometimes,
        .parameters = parameters,
        .build = build,
    };
}

}  // namespace gloam::effects
