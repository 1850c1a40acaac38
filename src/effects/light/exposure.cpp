#include "effects/calibration.hpp"

namespace gloam::effects {
namespace {

std::optional<float> ev100_of(Builder& builder, const Effect& effect) {
    const bool has_camera = effect.is_set("aperture") || effect.is_set("shutter") || effect.is_set("iso");
    if (effect.is_set("ev100")) {
        if (has_camera) builder.note("has ev100, so it does not use aperture, shutter or iso");
        return effect.number("ev100");
    }
    if (!has_camera) return std::nullopt;
    return ev100_of_camera(effect.number("aperture"), effect.number("shutter"), effect.number("iso"));
}

void build(Builder& builder, const Effect& effect) {
    float gain = std::exp2(effect.number("stops"));
    if (const auto ev100 = ev100_of(builder, effect)) {
        const float white = white_at_ev100(*ev100, calibration_of(effect));
        gain *= builder.white_luminance() / white;
        builder.set_white_luminance(white);
    }
    builder.apply(Stage(effect, "exposure").read("annotation", builder.annotations()).uniform("gain", gain));
}

}  // namespace

EffectType exposure() {
    return {
        .purpose = "Exposes the picture as a camera does: by EV, by aperture, shutter and ISO, or by stops.",
        .signal = Signal::Exposed,
        .parameters =
            {
                number("ev100", 15, "EV", {-6, 20}, {-32, 40},
                       "The light to expose for: 15 is a sunny day, 7 an office and -3 moonlight. Higher is darker.")
                    .optional(),
                number("aperture", 16, "", {1, 22}, {0.5f, 256},
                       "The f-number. Of the camera's three keys, those not set are f/16, 1/125 s and ISO 100.")
                    .optional(),
                number("shutter", 0.008f, "s", {0.0002f, 1}, {1e-6f, 3600},
                       "How long the shutter is open: 1/125 is 0.008.")
                    .optional(),
                number("iso", 100, "", {50, 6400}, {1, 1e7f}, "The sensitivity.").optional(),
                number("stops", 0, "stops", {-4, 4}, {-32, 32},
                       "Each doubles the light, by itself or on top of an EV."),
                calibration_parameter(),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
