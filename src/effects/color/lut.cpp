#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

std::vector<std::string> spaces() {
    return {"srgb", "hlg", "log", "linear"};
}

void build(Builder& builder, const Effect& effect) {
    if (!effect.is_set("file")) return builder.note("has no file, so it does nothing");
    const std::string& from = effect.text("space");
    const std::string& to = effect.is_set("output_space") ? effect.text("output_space") : from;

    builder.require(from == "srgb" ? Signal::Encoded : Signal::Exposed);
    const bool maps_tones = from != "srgb" && (from != "linear" || to != "linear");
    if (maps_tones) builder.set_picture(builder.picture(), Signal::DisplayLinear);
    // The planner cannot know which tables the file has. Most have a cube alone.
    builder.apply(Stage(effect, "lut")
                      .texels("curves", builder.lut(effect.text("file"), FileContent::LutCurves), 0)
                      .texels("cube", builder.lut(effect.text("file"), FileContent::LutCube), 4)
                      .choose("to", from)
                      .choose("from", to)
                      .option("keeps_highlights", from == "srgb" && to == "srgb" && builder.headroom() > 1)
                      .cost(from == "srgb" || from == "linear" ? 50 : 110),
                  to == "srgb" ? Signal::Encoded
                  : maps_tones ? Signal::DisplayLinear
                               : Signal::Exposed);
}

}  // namespace

EffectType lut() {
    return {
        .purpose = "Grades the picture with a look-up table, which can be the tone mapper too.",
        .parameters =
            {
                file("file", {},
                     "A `.cube`, a ReShade strip or Hald `.png`, a `.dds`, or another LUT that OpenColorIO reads."),
                choice(
                    "space", spaces(),
                    "What the LUT takes. In `hlg` (white at 0.5) and `log` (ACEScct's curve) it is the tone mapper."),
                choice("output_space", spaces(), "What the LUT gives, if not the same.").optional(),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
