#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    builder.apply(Stage(effect, "chromatic_aberration")
                      .warp("color", builder.picture(), 3)
                      .uniform("per_radius", 1.0f / effect.pair("radius")));
}

}  // namespace

EffectType chromatic_aberration() {
    Parameter shift = channels("shift", 0, {-0.02f, 0.02f}, {-10, 10},
                               "How far red, green and blue move inwards at the radius, in fractions of the frame.");
    shift.default_value = Numbers{-0.003f, 0, 0.003f};
    return {
        .purpose = "Parts the colours towards the corners, as a simple lens does.",
        .signal = Signal::Exposed,
        .parameters =
            {
                shift,
                pair("radius", {0.7f, 0.7f}, "", {0.2f, 2}, {0.001f, 1e6f},
                     "Where the shift is reached, in widths and heights of the frame from the centre."),
                pair("center", {0.5f, 0.5f}, "", {0, 1}, {-10, 10}, "In fractions of the frame, from the top left."),
                number("falloff", 1, "", {0, 4}, {0, 100},
                       "At 0 the shift grows evenly from the centre. More keeps the middle clean."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
