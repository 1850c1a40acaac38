#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType wiggle() {
    return {
        .purpose = "Sways the picture in slow waves, as water or hot air does.",
        .parameters =
            {
                pair("amount", {0.006f, 0.004f}, "", {0, 0.05f}, {0, 1},
                     "How far it moves sideways, and up and down, in frame heights."),
                number("wavelength", 0.3f, "", {0.02f, 1}, {0.001f, 100}, "From crest to crest, in frame heights."),
                number("speed", 0.4f, "Hz", {0, 3}, {-100, 100}, "Waves per second."),
            },
        .build = [](Builder& builder,
                    const Effect& effect) { builder.apply(Stage(effect, "wiggle").warp("color", builder.picture())); },
    };
}

}  // namespace gloam::effects
