#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    builder.require(effect.text("model").starts_with("ok") ? Signal::Exposed : Signal::Encoded);
    builder.apply(Stage(effect, "color_adjust")
                      .option("needs_polar", effect.is_set("hue_scale") || effect.is_set("chroma_shift"))
                      .uniform("hue_turns", effect.number("hue_shift") / 360));
}

}  // namespace

EffectType color_adjust() {
    return {
        .purpose = "Scales and then shifts hue, chroma and lightness, in one of five colour models.",
        .parameters =
            {
                choice("model", {"oklch", "oklab", "hsl", "hsv", "hcy"},
                       "`oklch` and `oklab` work on light, and keep hue and lightness apart as the eye does. The "
                       "others work on sRGB numbers."),
                number("hue_shift", 0, "°", {-180, 180}, {-3600, 3600}, "Turns every hue. Not in `oklab`."),
                number("hue_scale", 1, "", {0, 2}, {-100, 100}, "Below 1, hues gather towards red. Not in `oklab`."),
                flag("wrap_hue", true, "Off, the hues of `hsl`, `hsv` and `hcy` stop at red instead of going round."),
                number("chroma_scale", 1, "", {0, 2}, {-100, 100}, "Multiplies chroma or saturation. Not in `oklab`."),
                number("chroma_shift", 0, "", {-0.2f, 0.2f}, {-100, 100}, "Added to it."),
                number("lightness_scale", 1, "", {0, 2}, {-100, 100}, "Multiplies lightness, value or luma."),
                number("lightness_shift", 0, "", {-0.5f, 0.5f}, {-100, 100}, "Added to it."),
                pair("ab_scale", {1, 1}, "", {0, 2}, {-100, 100},
                     "In `oklab`, multiplies a (green to red) and b (blue to yellow)."),
                pair("ab_shift", {0, 0}, "", {-0.2f, 0.2f}, {-100, 100}, "Added to them."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
