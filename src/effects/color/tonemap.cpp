#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    // Hable's curve with its constant term multiplied in, which leaves x (p x + q) / (a x^2 + b x + r).
    const float a = effect.number("shoulder_strength");
    const float b = effect.number("linear_strength");
    const float toe = effect.number("toe_numerator") / effect.number("toe_denominator");
    const glm::vec2 numerator(a * (1 - toe), b * (effect.number("linear_angle") - toe));
    const glm::vec3 denominator(a, b,
                                std::max(effect.number("toe_strength") * effect.number("toe_denominator"), 1e-6f));
    const float white = effect.number("white");
    const float at_white = white * (numerator.x * white + numerator.y) / ((a * white + b) * white + denominator.z);

    builder.apply(Stage(effect, "tonemap")
                      .uniform("numerator", numerator / (std::abs(at_white) > 1e-6f ? at_white : 1e-6f))
                      .uniform("denominator", denominator)
                      .uniform("per_white_squared", 1 / (white * white))
                      .option("has_headroom", builder.headroom() > 1)
                      .option("is_clamp", effect.text("curve") == "clamp")
                      .uniform("room", builder.headroom() - 1),
                  Signal::DisplayLinear);
}

}  // namespace

EffectType tonemap() {
    const auto hable = [](Name name, float value, float least, Help help) {
        return number(name, value, "", {least, 1}, {least, 10}, help);
    };
    return {
        .purpose = "Fits unbounded light into the display's range, which on an HDR display goes up to its peak.",
        .signal = Signal::Exposed,
        .parameters =
            {
                choice("curve", {"agx", "pbr_neutral", "aces_hill", "aces_narkowicz", "hable", "reinhard", "clamp"},
                       "`agx` fades bright colours to white as film does; `pbr_neutral` keeps everything but the "
                       "highlights as it is."),
                number("white", 11.2f, "", {1, 60}, {0.001f, 10000},
                       "The value that becomes white, for `hable` and `reinhard`."),
                hable("shoulder_strength", 0.15f, 0, "Hable's A."),
                hable("linear_strength", 0.5f, 0, "Hable's B."),
                hable("linear_angle", 0.1f, 0, "Hable's C."),
                hable("toe_strength", 0.2f, 0, "Hable's D."),
                hable("toe_numerator", 0.02f, 0, "Hable's E."),
                hable("toe_denominator", 0.3f, 0.001f, "Hable's F."),
                number("gain", 1, "", {0.5f, 2}, {0, 100},
                       "Multiplies the curve's result, before it is cut off at white."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
