#include "effects/effect_kit.hpp"

namespace gloam::effects {

EffectType shattered_glass() {
    return {
        .purpose = "Breaks the picture into shards around a point of impact.",
        .parameters =
            {
                pair("center", {0.6f, 0.42f}, "", {0, 1}, {-10, 10},
                     "The impact, in fractions of the frame from the top left."),
                integer("cracks", 17, "", {6, 48}, {6, 256}, "How many run out from the impact."),
                number("shard_length", 0.6f, "", {0.2f, 2}, {0.05f, 4},
                       "Each ring of shards is about this much further out than the last, as a share of its radius."),
                number("amount", 0.015f, "", {0, 0.1f}, {0, 1}, "How far a shard shifts the view, in frame heights."),
                fraction("glint", 0.5f, "How much light the cracks and the tilted shards catch."),
                integer("seed", 0, "", {0, 100}, {0, 1e6f}, "Another number breaks it another way."),
            },
        .build =
            [](Builder& builder, const Effect& effect) {
                builder.apply(Stage(effect, "shattered_glass")
                                  .warp("color", builder.picture(), 2)
                                  .uniform("ring_step", std::log2(1 + effect.number("shard_length"))));
            },
    };
}

}  // namespace gloam::effects
