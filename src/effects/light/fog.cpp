#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType fog() {
    return {
        .purpose = "Fades the picture into a colour with distance.",
        .signal = Signal::Exposed,
        .depth = DepthUse::Always,
        .parameters =
            {
                choice("falloff", {"exponential", "squared", "linear"},
                       "With s = density × distance, what shows through is exp(−s), exp(−s²) or 1 − s."),
                number("density", 0.01f, "1/m", {0, 0.1f}, {0, 1000},
                       "Linear fog is complete 1/density metres beyond the start."),
                number("start", 0, "m", {0, 200}, {0, 1e7f}, "There is no fog nearer than this."),
                color("color", {0.5f, 0.58f, 0.68f}, "The fog's light."),
                fraction("sky", 1, "How much of the fog covers the sky."),
            },
        .build = [](Builder& builder,
                    const Effect& effect) { builder.apply(Stage(effect, "fog").read("depth", builder.depth())); },
    };
}

}  // namespace gloam::effects
