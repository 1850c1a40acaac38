#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType gamma() {
    return {
        .purpose = "Brightens or darkens the mid-tones, and leaves black and white where they are.",
        .signal = Signal::Encoded,
        .parameters = {number("gamma", 1, "", {0.3f, 3}, {0.01f, 100},
                              "Above 1 brightens: values are raised to 1/gamma.")},
        .build =
            [](Builder& builder, const Effect& effect) {
                builder.apply(Stage(effect, "gamma").uniform("exponent", 1 / effect.number("gamma")));
            },
    };
}

}  // namespace gloam::effects
