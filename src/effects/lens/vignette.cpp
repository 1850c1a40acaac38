#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType vignette() {
    return {
        .purpose = "Fades the picture into a colour towards its corners.",
        .signal = Signal::Exposed,
        .parameters =
            {
                pair("radius", {0.9f, 0.9f}, "", {0.3f, 2}, {0.001f, 1e6f},
                     "Where only the colour is left, in widths and heights of the frame from the centre."),
                pair("center", {0.5f, 0.5f}, "", {0, 1}, {-1e4f, 1e4f},
                     "In fractions of the frame, from the top left."),
                number("squareness", 1, "", {0.5f, 8}, {0.01f, 100},
                       "1 is an ellipse. More keeps the middle clear and follows the frame's sides."),
                number("falloff", 1, "", {0.2f, 4}, {0.001f, 100}, "More brings the fade further in."),
                color("color", {0, 0, 0}, "What the corners fade into."),
            },
        .build =
            [](Builder& builder, const Effect& effect) {
                const ImageId clear = builder.add(
                    Stage(effect, "clear_share").uniform("per_radius", 1.0f / effect.pair("radius")).once());
                builder.apply(Stage(effect, "vignette").read("clear", clear));
            },
    };
}

}  // namespace gloam::effects
