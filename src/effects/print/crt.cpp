#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const glm::vec2 half_size = glm::vec2(builder.size().width, builder.size().height) / 2.0f;
    Stage stage(effect, "crt");
    stage.uniform("edge_scale", half_size / std::max(effect.number("edge_softness"), 1e-3f))
        .uniform("line_frequency", 1 / effect.number("line_spacing"));
    builder.apply(effect.text("filter") == "nearest" ? stage.texels("color", builder.picture())
                                                     : stage.filtered("color", builder.picture()));
}

}  // namespace

EffectType crt() {
    return {
        .purpose = "Shows the picture on a curved tube, with scan lines and phosphor stripes.",
        .signal = Signal::Encoded,
        .parameters =
            {
                number("curvature", 0.03f, "", {0, 0.2f}, {0, 10},
                       "How far the corners are drawn in, as a share of their distance from the centre."),
                number("edge_softness", 12, "px", {0, 100}, {0, 10000}, "The picture fades to black over this width."),
                number("line_spacing", 4, "px", {3, 16}, {2, 1000}, "From one scan line to the next."),
                channels("scanlines", 0.2f, {0, 1}, {-10, 10}, "How far brightness swings about its mean."),
                number("green_shift", 0, "", {-0.5f, 0.5f}, {-1, 1},
                       "How far the green lines lie below the others, as a share of the spacing."),
                fraction("stripes", 0.15f, "The strength of the red, green and blue columns, each one pixel wide."),
                channels("brightness", 1, {0.5f, 2}, {0, 100}, "Multiplies the picture."),
                choice("filter", {"bilinear", "nearest"}, "How the bent picture is read."),
                flag("clip", false, "Cut off values above white, before the edges fade."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
