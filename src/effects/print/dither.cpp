#include <glm/common.hpp>

#include "effects/blue_noise.hpp"
#include "effects/print/downscale.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const int pixel_size = effect.integer("pixel_size");
    const glm::vec3 steps = glm::round(effect.channels("levels")) - 1.0f;
    const bool is_bayer = effect.text("pattern") == "bayer" && !effect.is_set("texture");
    Stage stage(effect, "dither");
    stage.read("color", cell_centers(builder, pixel_size))
        .choose("pattern", is_bayer ? "bayer" : "image")
        .option("moves", effect.is_set("rate") || effect.is_set("seed"))
        .uniform("rate", effect.is_set("rate") ? effect.number("rate") : 0.0f)
        .uniform("steps", steps)
        .uniform("step_size", 1.0f / steps)
        .amplifies()
        .size(builder.size().divided(pixel_size));
    if (!is_bayer) {
        stage.tiled("noise", effect.is_set("texture") ? builder.file(effect.text("texture")) : blue_noise(builder));
    }
    builder.set_picture(as_blocks(builder, builder.add(stage), pixel_size));
}

}  // namespace

EffectType dither() {
    return {
        .purpose = "Reduces each channel to a few levels, and mixes them in a fine pattern to keep the tones between.",
        .signal = Signal::Encoded,
        .parameters =
            {
                channels("levels", 4, {2, 16}, {2, 256}, "How many values a channel can have, from black to white."),
                choice("pattern", {"bayer", "blue_noise"}, "A regular cross-hatch, or an even grain."),
                integer("bayer_order", 3, "", {1, 4}, {1, 4}, "The Bayer matrix is 2, 4, 8 or 16 pixels wide."),
                file("texture", {}, "An image that repeats, whose red channel takes the pattern's place."),
                channels("spread", 1, {0, 2}, {0, 256},
                         "The pattern's strength, in levels. 1 keeps every tone, and 0 gives flat bands."),
                number("bias", 0, "", {-0.5f, 0.5f}, {-10, 10}, "Added to each channel first."),
                choice("model", {"rgb", "light", "hsl"},
                       "`rgb` keeps the mean of the sRGB numbers. `light` keeps the mean light, which matters with "
                       "few levels. With `hsl` the channels are hue, saturation and lightness."),
                integer("pixel_size", 1, "px", {1, 8}, {1, 256}, "The side of each pixel of the result."),
                number("rate", 12, "1/s", {0, 60}, {0, 1000}, "How often the pattern jumps to a new place.").optional(),
                integer("seed", 0, "", {0, 100}, {0, 1e6f}, "Chooses where the pattern starts."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
