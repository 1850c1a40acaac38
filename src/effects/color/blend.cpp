#include "effects/textures.hpp"

namespace gloam::effects {
namespace {

/// The modes whose formulas hold above white.
std::vector<std::string> unbounded_modes() {
    return {"normal", "darken",        "multiply",   "darker_color", "lighten",
            "add",    "lighter_color", "difference", "subtract",     "divide"};
}

std::vector<std::string> all_modes() {
    std::vector<std::string> modes = {
        "soft_light", "overlay",    "hard_light",  "vivid_light", "linear_light",  "pin_light",
        "hard_mix",   "color_burn", "linear_burn", "screen",      "color_dodge",   "exclusion",
        "hue",        "saturation", "color",       "luminosity",  "acerola_light", "inverse_hard_light"};
    std::ranges::copy(unbounded_modes(), std::back_inserter(modes));
    return modes;
}

void build(Builder& builder, const Effect& effect) {
    Stage stage(effect, "blend");
    stage.choose("layer", effect.is_set("texture") ? "texture"
                          : effect.is_set("color") ? "color"
                                                   : "picture")
        .option("unbounded", std::ranges::count(unbounded_modes(), effect.text("mode")) > 0)
        .uniform("tint", effect.is_set("color") ? effect.channels("color") : glm::vec3(1))
        .read("applies", builder.sky_mask(effect.flag("include_sky")));
    if (effect.is_set("texture")) stage.tiled("pattern", texture(builder, effect.text("texture")));
    builder.apply(stage);
}

}  // namespace

EffectType blend() {
    return {
        .purpose = "Lays the picture itself, a colour or a texture over the picture, in one of Photoshop's modes.",
        .signal = Signal::Encoded,
        .depth = DepthUse::Sometimes,
        .parameters =
            {
                choice("mode", all_modes(), "How the layer and the picture combine. `opacity` sets the strength."),
                color("color", {1, 1, 1}, "The layer's colour, sRGB-encoded. With a texture, it tints that.")
                    .optional(),
                file("texture", surface_textures(), "The layer's image, which repeats. Its alpha is its coverage."),
                pair("texture_scale", {1, 1}, "", {0.25f, 4}, {0.001f, 1000},
                     "Frame pixels for each pixel of the texture."),
                choice("branch", {"channel", "luminance"},
                       "Whether modes with a dark and a light half choose for each channel, as Photoshop's do, or "
                       "for the whole pixel."),
                flag("clip", false, "Cut off values above white, instead of carrying them through."),
                flag("include_sky", true, "Off, the sky stays as it is. That needs depth."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
