#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType tint() {
    return {
        .purpose = "Shows the picture through coloured glass, whose hue can cycle with time.",
        .signal = Signal::Exposed,
        .parameters =
            {
                color("color", {1, 0.8f, 0.55f}, "The share of red, green and blue light that passes."),
                number("cycle", 10, "s", {0.5f, 60}, {0.01f, 1e6f},
                       "The hue goes round the colour wheel in this time, from that of `color`.")
                    .optional(),
                fraction("monochrome", 0, "Takes the picture's own colours out first, as for sepia."),
            },
        .build =
            [](Builder& builder, const Effect& effect) {
                builder.apply(Stage(effect, "tint").choose("glass", effect.is_set("cycle") ? "cycling" : "fixed"));
            },
    };
}

}  // namespace gloam::effects
