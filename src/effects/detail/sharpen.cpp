#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const bool fades = effect.is_set("fade_distance") && builder.has_depth_for("its fade with distance");
    const bool adaptive = effect.text("method") == "adaptive";
    const float amount = effect.number("amount");
    builder.apply(Stage(effect, "sharpen")
                      .window("color", builder.picture(), 1, adaptive ? 9 : 5)
                      .read("depth", fades ? builder.depth() : builder.constant(false))
                      .choose("fade", fades ? "with_distance" : "never")
                      // At 1.25 the adaptive filter's weights would add up to zero.
                      .uniform("peak", -0.2f * std::min(amount, 1.2f)));
}

}  // namespace

EffectType sharpen() {
    return {
        .purpose = "Brings out fine detail.",
        .signal = Signal::Encoded,
        .depth = DepthUse::Sometimes,
        .parameters =
            {
                choice("method", {"adaptive", "plain"},
                       "`adaptive` holds back where contrast is high already, so edges do not ring."),
                number("amount", 0.6f, "", {0, 1}, {-2, 10},
                       "0 changes nothing. Adaptive, 0.625 to 1 is the range of AMD's filter, and 1.2 is the most."),
                number("fade_distance", 100, "m", {1, 500}, {0.01f, 1e9f},
                       "The effect falls to 37% over this distance. That needs depth.")
                    .optional(),
                number("fade_start", 0, "m", {0, 200}, {0, 1e7f}, "Where the fade begins."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
