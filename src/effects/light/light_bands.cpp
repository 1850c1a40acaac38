#include "effects/blur.hpp"

namespace gloam::effects {
namespace {

/// What stands for volumetric light where a frame has none.
ImageId haze(Builder& builder, const Effect& effect) {
    builder.note("has no volumetric light here, so it bands blurred luminance instead");
    const int radius = std::max(builder.size().height / 16, 1);
    const ImageId light = builder.add(Stage(effect, "haze").read("color", builder.picture()));
    return blurred(builder, {light, builder.size()}, {radius, radius / 2.5f});
}

void build(Builder& builder, const Effect& effect) {
    const std::optional<ImageId> volumetric = builder.layer(Layer::Volumetric);
    builder.apply(
        Stage(effect, "light_bands").read("light", volumetric ? *volumetric : haze(builder, effect)).amplifies());
}

}  // namespace

EffectType light_bands() {
    return {
        .purpose = "Cuts the fog's light into hard bands and applies it again, so shading survives within each band.",
        .signal = Signal::Exposed,
        .depth = DepthUse::Sometimes,
        .parameters =
            {
                number("band_width", 1, "stops", {0.25f, 3}, {0.05f, 16},
                       "Each band is this much brighter than the last."),
                number("amount", 0.7f, "", {0, 2}, {0, 100}, "How much of the banded light is added."),
                number("contrast", 0.2f, "", {0, 0.6f}, {0, 1},
                       "How much the bands also brighten and darken the picture."),
                number("pivot", 0.04f, "", {0.002f, 0.5f}, {1e-6f, 100}, "The band that does neither; 1 is white."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
