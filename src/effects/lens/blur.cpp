#include "effects/blur.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    Blur blur{.radius = effect.integer("radius"), .repeats = effect.integer("repeats")};
    if (effect.text("shape") == "gaussian") blur.sigma = effect.number("spread") * blur.radius;
    builder.set_picture(blurred(builder, {builder.picture(), builder.size()}, blur));
}

}  // namespace

EffectType blur() {
    return {
        .purpose = "Blurs the whole picture. A wide blur costs no more than a narrow one.",
        .signal = Signal::Exposed,
        .parameters =
            {
                choice("shape", {"gaussian", "box"}, "`box` gives every pixel of a square the same weight."),
                integer("radius", 12, "px", {0, 100}, {0, 1000}, "How far light spreads."),
                number("spread", 0.35f, "", {0.25f, 1}, {0.2f, 100},
                       "The Gaussian's standard deviation, as a share of the radius."),
                integer("repeats", 1, "", {1, 4}, {1, 6}, "As if applied this often. A box, twice, is a tent."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
