#include <glm/trigonometric.hpp>

#include <array>

#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

struct Ink {
    std::string_view name;
    float angle = 0;  ///< the printers' usual one, in degrees
};

constexpr std::array<Ink, 4> inks = {{{"cyan", 15}, {"magenta", 75}, {"yellow", 0}, {"black", 45}}};

/// How much of each pixel one ink covers.
ImageId plate(Builder& builder, const Effect& effect, const std::string& ink) {
    if (!effect.flag(ink)) return builder.constant(false);
    const float frequency = 1 / (effect.number("spacing") * effect.number(ink + "_scale"));
    const float angle = glm::radians(effect.number(ink + "_angle"));
    const float aspect = effect.flag("stretch") ? static_cast<float>(builder.size().width) / builder.size().height : 1;
    const glm::vec4 axes(std::cos(angle), std::sin(angle) * aspect, -std::sin(angle) / aspect, std::cos(angle));
    const ImageId dots = builder.add(Stage(effect, "plate")
                                         .read("color", builder.picture())
                                         .choose("ink", ink)
                                         .option("has_gamma", effect.is_set(ink + "_gamma"))
                                         .uniform("axes", axes * frequency)
                                         .uniform("frequency", frequency)
                                         .uniform("bias", effect.number(ink + "_bias"))
                                         .uniform("gamma", effect.number(ink + "_gamma"))
                                         .cost(35)
                                         .amplifies()
                                         .precision(Precision::Half));
    if (!effect.is_set(ink + "_offset")) return dots;
    return builder.add(Stage(effect, "shifted")
                           .texels("dots", dots)
                           .uniform("offset", effect.pair(ink + "_offset"))
                           .precision(Precision::Half));
}

void build(Builder& builder, const Effect& effect) {
    Stage stage(effect, "halftone");
    for (const Ink& ink : inks) stage.read(ink.name, plate(builder, effect, std::string(ink.name)));
    builder.set_picture(builder.add(stage));
}

std::vector<Parameter> ink_parameters(const std::string& ink, float angle) {
    return {
        flag(ink, true, "Print this ink."),
        number(ink + "_scale", 1, "", {0.5f, 2}, {0.01f, 1000}, "Multiplies its spacing."),
        number(ink + "_angle", angle, "°", {0, 90}, {-360, 360}, "Turns its screen clockwise."),
        number(ink + "_bias", 0, "", {-0.5f, 0.5f}, {-2, 2}, "Added to its amount, which runs from 0 to 1."),
        number(ink + "_gamma", 1, "", {0.3f, 3}, {0.001f, 100}, "The amount is then raised to this power."),
        pair(ink + "_offset", {0, 0}, "px", {-8, 8}, {-10000, 10000}, "Prints it out of register: right and down."),
    };
}

}  // namespace

EffectType halftone() {
    std::vector<Parameter> parameters = {
        number("spacing", 7, "px", {3, 30}, {1, 1000}, "From one dot to the next."),
        color("paper", {1, 0.98f, 0.94f}, "The paper's colour, sRGB-encoded."),
        flag("antialias", true, "Off, a pixel has all of an ink or none."),
        fraction("least_dot", 0, "The size of the dots where there is no ink to print. At 0.5 they touch."),
        flag("stretch", false, "Shear the turned screens with the frame's aspect ratio."),
    };
    for (const Ink& ink : inks)
        std::ranges::copy(ink_parameters(std::string(ink.name), ink.angle), std::back_inserter(parameters));
    return {
        .purpose = "Prints the picture as dots of cyan, magenta, yellow and black ink.",
        .signal = Signal::Encoded,
        .parameters = parameters,
        .build = build,
    };
}

}  // namespace gloam::effects
