#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const glm::vec2 size(builder.size().width, builder.size().height);
    const float amount = effect.number("amount");
    // A barrel reaches furthest out at the corners, and a pincushion in the middle of the long sides.
    const float nearest_side = std::min(size.x, size.y);
    const float diagonal_squared = size.x * size.x + size.y * size.y;
    const float widest = amount > 0 ? 1 : nearest_side * nearest_side / diagonal_squared;
    builder.apply(Stage(effect, "lens_distortion")
                      .warp("color", builder.picture())
                      .uniform("bend", 4 * amount * size * size / diagonal_squared)
                      .uniform("scale", effect.flag("fit") ? 1 / (1 + amount * widest) : 1.0f));
}

}  // namespace

EffectType lens_distortion() {
    return {
        .purpose = "Bends straight lines, as a wide or a long lens does. Depth stays as it is.",
        .signal = Signal::Exposed,
        .parameters =
            {
                number("amount", 0.15f, "", {-0.3f, 1}, {-0.33f, 10},
                       "Positive is a barrel, negative a pincushion: Brown's k1, with the corners at a radius of 1."),
                flag("fit", true, "Zooms so that the picture just fills the frame. Off, black lies beyond it."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
