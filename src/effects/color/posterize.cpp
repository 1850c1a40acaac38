#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType posterize() {
    return {
        .purpose = "Rounds the picture to a few flat tones.",
        .signal = Signal::Encoded,
        .parameters =
            {
                integer("levels", 6, "", {2, 16}, {2, 256}, "From black to white. The steps go on above white."),
                choice("by", {"channel", "brightness"},
                       "`brightness` rounds the largest channel, and keeps hue and saturation."),
            },
        .build = [](Builder& builder, const Effect& effect) { builder.apply(Stage(effect, "posterize").amplifies()); },
    };
}

}  // namespace gloam::effects
