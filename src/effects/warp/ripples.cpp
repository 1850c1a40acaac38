#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType ripples() {
    return {
        .purpose = "Sends rings out over the picture, as from a stone dropped in water.",
        .parameters =
            {
                pair("center", {0.5f, 0.5f}, "", {0, 1}, {-10, 10}, "In fractions of the frame, from the top left."),
                number("amount", 0.008f, "", {0, 0.04f}, {0, 1}, "How far the picture moves, in frame heights."),
                number("wavelength", 0.08f, "", {0.01f, 0.5f}, {0.001f, 100}, "From ring to ring, in frame heights."),
                number("speed", 1, "Hz", {0, 5}, {-100, 100}, "Rings per second. Negative draws them in."),
                number("reach", 0.5f, "", {0.05f, 2}, {0.001f, 1000},
                       "The rings fall to 37% over this many frame heights."),
                fraction("shading", 0.15f, "How much lighter the crests are, and darker the troughs."),
            },
        .build = [](Builder& builder,
                    const Effect& effect) { builder.apply(Stage(effect, "ripples").warp("color", builder.picture())); },
    };
}

}  // namespace gloam::effects
