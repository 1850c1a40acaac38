#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const ImageId lines = builder.add(Stage(effect, "lines").precision(Precision::Exact));
    builder.apply(Stage(effect, "guides").read("on_line", lines));
    builder.annotate(lines);
}

}  // namespace

EffectType guides() {
    return {
        .purpose = "Draws lines to compose a shot by: the rule of thirds, another grid, or the golden section.",
        .signal = Signal::Encoded,
        .parameters =
            {
                choice("layout", {"grid", "golden"}, "Equal parts, or lines at 38.2% and 61.8%."),
                integer("divisions", 3, "", {2, 8}, {1, 100}, "The grid's parts, across and down."),
                integer("width", 1, "px", {1, 8}, {1, 100}, "The lines' width."),
                color("color", {1, 1, 1}, "The lines' colour, sRGB-encoded."),
                flag("invert", false, "Lines invert the picture instead."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
