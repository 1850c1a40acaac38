#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    // A lattice of triangles, turned so that none of its rows follows the pixels'. A grain covers two of its points.
    constexpr float turn = 0.3f;
    const float per_side = 1.316f / effect.number("size");
    const auto axis = [&](float angle) { return glm::vec2(std::cos(angle), std::sin(angle)) * per_side / 0.866f; };
    builder.apply(Stage(effect, "film_grain")
                      .uniform("axes", glm::vec4(axis(turn), axis(turn + 1.0472f)))
                      .option("has_color", effect.is_set("color")));
}

}  // namespace

EffectType film_grain() {
    return {
        .purpose = "Adds grain, which is new with every frame of the film.",
        .signal = Signal::Encoded,
        .parameters =
            {
                number("amount", 0.08f, "", {0, 0.3f}, {0, 10},
                       "The grain's standard deviation, as a share of the pixel's value."),
                number("size", 1.6f, "px", {1, 6}, {0.5f, 1e4f}, "The width of a grain."),
                fraction("highlight_fade", 0.7f, "How much of the grain is gone at white."),
                fraction("color", 0.3f, "At 1, red, green and blue each have grain of their own.").optional(),
                number("frame_rate", 24, "1/s", {0, 120}, {0, 1000},
                       "How often the grain is new. At 0 it stands still."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
