#include "effects/color/color_correction.hpp"

#include <glm/matrix.hpp>

namespace gloam::effects {
namespace {

/// CAT02 cone responses of a white that `temperature` moves along the daylight locus and `tint` moves across it.
glm::dvec3 cone_response(double temperature, double tint) {
    const double x = 0.31271 - temperature * (temperature < 0 ? 1.0 / 6 : 1.0 / 12);
    const double y = 2.87 * x - 3 * x * x - 0.27509507 + tint / 12;
    const glm::dmat3 rows{{0.7328, 0.4296, -0.1624}, {-0.7036, 1.6975, 0.0061}, {0.0030, 0.0136, 0.9834}};
    return glm::dvec3(x / y, 1, (1 - x - y) / y) * rows;
}

/// Von Kries adaptation from that white to D65.
glm::mat3 white_balance(float temperature, float tint) {
    const glm::dmat3 cones_from_rgb = glm::transpose(glm::dmat3{
        {0.390405, 0.549941, 0.00892632}, {0.0708416, 0.963172, 0.00135775}, {0.0231082, 0.128021, 0.936245}});
    const glm::dvec3 gain = cone_response(0, 0) / cone_response(temperature, tint);
    return glm::inverse(cones_from_rgb) * glm::dmat3(gain.x, 0, 0, 0, gain.y, 0, 0, 0, gain.z) * cones_from_rgb;
}

}  // namespace

std::vector<Parameter> correction_parameters() {
    return {
        number("exposure", 0, "stops", {-4, 4}, {-32, 32}, "Each stop doubles the light."),
        number("temperature", 0, "", {-1, 1}, {-1.5f, 1.5f}, "Negative is cooler, positive is warmer."),
        number("tint", 0, "", {-1, 1}, {-1.2f, 1.2f}, "Negative is greener, positive is more magenta."),
        channels("contrast", 1, {0.5f, 2}, {0, 20}, "Spreads values away from the midpoint."),
        channels("midpoint", 0.18f, {0.01f, 1}, {0, 100}, "The value that contrast leaves as it is."),
        choice("contrast_curve", {"power", "linear"},
               "`power` spreads stops, and keeps black; `linear` spreads values, and can crush it."),
        channels("brightness", 0, {-0.5f, 0.5f}, {-100, 100}, "Added after contrast."),
        color("filter", {1, 1, 1}, "Multiplies, like a coloured glass."),
        channels("saturation", 1, {0, 2}, {-20, 20}, "0 is grey, and 1 changes nothing."),
        choice("clip", {"none", "black", "black_and_white"}, "What is cut off between the steps."),
    };
}

Stage correction_stage(const Effect& effect) {
    const glm::vec3 contrast = effect.channels("contrast");
    const glm::vec3 midpoint = effect.channels("midpoint");
    const glm::mat3 balance = white_balance(effect.number("temperature"), effect.number("tint"));
    const float gain = std::exp2(effect.number("exposure"));
    return Stage(effect, shader("color_correction"), "color_correction")
        .option("clips_white", effect.text("clip") == "black_and_white")
        .uniform("gain", gain)
        .uniform("balance", balance)
        .uniform("exposed_balance", balance * gain)
        .uniform("linear_offset", midpoint * (1.0f - contrast) + effect.channels("brightness"))
        .uniform("pivot", glm::max(midpoint, 1e-4f))
        .uniform("per_pivot", 1.0f / glm::max(midpoint, 1e-4f))
        .uniform("exponent", glm::max(contrast, 1e-4f));
}

EffectType color_correction() {
    return {
        .purpose = "Exposure, white balance, contrast, brightness, a colour filter and saturation, in that order.",
        .signal = Signal::Exposed,
        .parameters = correction_parameters(),
        .build = [](Builder& builder, const Effect& effect) { builder.apply(correction_stage(effect)); },
    };
}

}  // namespace gloam::effects
