#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    Stage stage(effect, "zoom");
    if (effect.text("filter") == "nearest") {
        stage.texels("color", builder.picture());
    } else if (effect.text("outside") == "repeat") {
        stage.tiled("color", builder.picture());
    } else {
        stage.filtered("color", builder.picture());
    }
    builder.apply(stage.uniform("scale", 1 / effect.number("magnification"))
                      .option("is_black_outside", effect.text("outside") == "black"));
}

}  // namespace

EffectType zoom() {
    return {
        .purpose = "Magnifies, shrinks or moves the picture. Depth stays as it is, so put effects that use it first.",
        .parameters =
            {
                number("magnification", 1.25f, "", {0.25f, 8}, {0.01f, 1e5f}, "Below 1 the picture shrinks."),
                pair("center", {0.5f, 0.5f}, "", {0, 1}, {-100, 100},
                     "The point that moves to the middle, in fractions of the frame from the top left."),
                choice("filter", {"bilinear", "nearest"}, "`nearest` shows pixels as squares."),
                choice("outside", {"black", "edge", "mirror", "repeat"}, "What lies beyond the picture."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
