#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType high_contrast() {
    return {
        .purpose = "Pushes each pixel towards black or white, by the mean of its channels, and keeps its hue.",
        .signal = Signal::Encoded,
        .parameters =
            {
                number("contrast", 2.5f, "", {1, 10}, {1, 100},
                       "The slope at the midpoint. 1 changes nothing, and 100 is nearly a threshold."),
                number("midpoint", 0.45f, "", {0.1f, 0.9f}, {0.01f, 0.99f},
                       "Pixels whose mean is above this get lighter, and the others darker."),
            },
        .build = [](Builder& builder,
                    const Effect& effect) { builder.apply(Stage(effect, "high_contrast").amplifies()); },
    };
}

}  // namespace gloam::effects
