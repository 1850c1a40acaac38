#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType clamp() {
    return {
        .purpose = "Cuts off everything below black and above white, as an 8-bit image would.",
        .build = [](Builder& builder, const Effect& effect) { builder.apply(Stage(effect, "clamp_picture")); },
    };
}

}  // namespace gloam::effects
