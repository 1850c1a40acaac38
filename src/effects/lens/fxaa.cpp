#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const ImageId luma =
        builder.add(Stage(effect, "luma").read("color", builder.picture()).amplifies().precision(Precision::Exact));
    builder.apply(Stage(effect, "fxaa").texels("color", builder.picture(), 2).filtered("luma", luma, 8).cost(100));
}

}  // namespace

EffectType fxaa() {
    return {
        .purpose = "Smooths jagged edges (Lottes's fast approximate anti-aliasing).",
        .signal = Signal::Encoded,
        .parameters =
            {
                number("threshold", 0.125f, "", {0.063f, 0.333f}, {0, 1},
                       "The least contrast that counts as an edge, as a share of its brighter side."),
                number("dark_threshold", 0.0312f, "", {0.0312f, 0.0833f}, {0.001f, 1},
                       "The least contrast that counts as an edge anywhere."),
                fraction("subpixel", 0.75f, "How much details of about one pixel are softened."),
                choice("edges_from", {"luminance", "green"}, "What contrast is measured in."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
