#include "effects/calibration.hpp"

namespace gloam::effects {
namespace {

constexpr int bins = 256;
constexpr int vec4_bytes = 16;

/// 128 x 128 samples, whatever the frame's size. A group has one thread for each bin.
constexpr Dispatch metering{.group_size = {16, 16}, .groups = {8, 8}};

void build(Builder& builder, const Effect& effect) {
    const BufferId histogram = builder.add_buffer((bins + 1) * vec4_bytes);
    const BufferId exposure = builder.add_buffer(4 * vec4_bytes, Report::Ev100);
    const glm::vec2 limits = effect.pair("luminance_limits");
    const float lowest = std::log2(limits.x);
    const float slowest = std::min(effect.number("speed_up"), effect.number("speed_down"));
    const float target = middle_grey * std::exp2(effect.number("compensation"));
    // `exposure` gives the same picture at this EV100 plus the metered stops.
    const float ev100_of_white =
        std::log2(builder.white_luminance() / (target * white_at_ev100(0, calibration_of(effect))));
    const glm::vec2 ev100_limits = effect.is_set("ev100_limits") ? effect.pair("ev100_limits") : glm::vec2(-1000, 1000);
    const ImageId annotations = builder.annotations();

    builder.add_kernel(Stage(effect, "meter")
                           .texels("color", builder.picture())
                           .texels("ui_mask", builder.ui_mask())
                           .texels("annotations", annotations)
                           .writes_buffer("histogram", "Histogram", histogram)
                           .writes_buffer("exposure", "Exposure", exposure)
                           .uniform("lowest", lowest)
                           .uniform("stops", std::max(std::log2(limits.y) - lowest, 1e-4f))
                           .uniform("target", target)
                           .uniform("ev100_of_white", ev100_of_white)
                           .uniform("metered_limits", ev100_limits - ev100_of_white)
                           .uniform("memory", 7.5f / slowest),
                       metering);
    builder.apply(
        Stage(effect, "auto_exposure").read("annotation", annotations).reads_buffer("exposure", "Exposure", exposure));
}

}  // namespace

EffectType auto_exposure() {
    const auto speed = [](Name name, float value, Help help) {
        return number(name, value, "1/s", {0.2f, 10}, {0.01f, 1000}, help);
    };
    return {
        .purpose = "Brings the picture's average to middle grey, adapting over time as an eye does.",
        .signal = Signal::Exposed,
        .parameters =
            {
                number("compensation", 0, "stops", {-4, 4}, {-32, 32}, "Makes the result brighter or darker."),
                interval("luminance_limits", {1e-6f, 1e4f}, "", {0.001f, 10}, {1e-10f, 1e10f},
                         "Darker and brighter pixels count as these values, which bounds the exposure. 1 is white."),
                interval("ev100_limits", {-2, 16}, "EV", {-6, 20}, {-40, 40},
                         "Keeps the exposure between these values of `exposure`'s `ev100`.")
                    .optional(),
                calibration_parameter(),
                interval("percentiles", {10, 95}, "%", {0, 100}, {0, 100},
                         "Only pixels between these ranks are averaged, so that deep shadows and lamps do not count."),
                number("ignore_below", 0, "", {0, 0.01f}, {0, 1000},
                       "Pixels up to this luminance, such as black bars, are not metered."),
                speed("speed_up", 3, "Adapting to more light: after 1/speed seconds, 63% of the change is done."),
                speed("speed_down", 1.2f, "Adapting to less light."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
