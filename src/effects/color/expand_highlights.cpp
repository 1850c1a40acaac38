#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    if (builder.headroom() <= 1) return;
    builder.require(Signal::DisplayLinear);
    const float room = effect.number("amount") * (builder.headroom() - 1);
    builder.apply(Stage(effect, "expand_highlights").uniform("room", room), Signal::DisplayLinear);
}

}  // namespace

EffectType expand_highlights() {
    return {
        .purpose = "Makes an SDR picture's highlights brighter than white on an HDR display. On SDR it does nothing.",
        .parameters =
            {
                fraction("amount", 0.5f, "How far white goes towards the display's peak."),
                number("start", 0.4f, "", {0, 0.9f}, {0, 0.99f}, "Light up to this share of white stays as it is."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
