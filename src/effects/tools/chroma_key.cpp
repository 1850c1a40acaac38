#include "effects/textures.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    Stage stage(effect, "chroma_key");
    stage.choose("fill", effect.is_set("texture") ? "texture" : effect.is_set("right_color") ? "gradient" : "color");
    if (effect.is_set("texture")) stage.tiled("backdrop", texture(builder, effect.text("texture")));
    builder.apply(stage.amplifies());
}

}  // namespace

EffectType chroma_key() {
    return {
        .purpose = "Replaces one colour by another, a gradient or an image.",
        .signal = Signal::Encoded,
        .parameters =
            {
                color("key", {0, 1, 0}, "The colour to replace, sRGB-encoded."),
                number("tolerance", 0.35f, "", {0, 1}, {0, 100}, "Colours this close to the key are replaced in full."),
                number("softness", 0.15f, "", {0, 0.5f}, {0, 100}, "The replacement fades out over this much more."),
                fraction("luminance_weight", 0.3f,
                         "How much a difference in brightness counts. Low values also take the screen's shadows."),
                color("color", {0, 0, 0}, "What takes its place."),
                color("right_color", {1, 1, 1}, "Makes that a gradient, from `color` at the left.").optional(),
                file("texture", surface_textures(), "An image in place of the colours. Its alpha is its coverage."),
                pair("texture_repeats", {1, 1}, "", {0.25f, 8}, {-1000, 1000}, "How often it fits across and down."),
                pair("texture_offset", {0, 0}, "", {0, 1}, {-1000, 1000}, "Its point at the frame's top left."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
