#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const glm::vec2 whole(builder.size().width, builder.size().height);
    const glm::vec2 unit = effect.text("units") == "frame" ? whole : glm::vec2(1);
    glm::vec2 size = effect.pair("size") * unit;
    if (effect.is_set("aspect")) {
        const float aspect = effect.number("aspect");
        size = glm::min(size, glm::vec2(size.y * aspect, size.x / aspect));
    }
    const glm::vec2 radii = glm::max(size / 2.0f, 1e-3f);
    const float angle = glm::radians(effect.number("angle"));
    builder.apply(Stage(effect, "paint_frame")
                      .uniform("center", whole / 2.0f + effect.pair("offset") * unit)
                      .uniform("turn", glm::vec2(std::cos(angle), std::sin(angle)))
                      .uniform("radii", radii)
                      .uniform("corner", std::min({effect.number("corner_radius"), radii.x, radii.y})));
}

}  // namespace

EffectType frame() {
    return {
        .purpose =
            "Paints around a rectangle or an ellipse, or inside it. With `depth_range`, near things stand out "
            "of the frame.",
        .signal = Signal::Encoded,
        .parameters =
            {
                choice("shape", {"rectangle", "ellipse"}, "The shape of the opening."),
                choice("paint", {"outside", "inside"}, "Which side of it is painted."),
                color("color", {0, 0, 0}, "The paint, sRGB-encoded."),
                choice("units", {"frame", "pixels"}, "Whether `size` and `offset` are shares of the frame or pixels."),
                pair("size", {1, 0.75f}, "", {0, 1}, {0, 1e6f}, "The width and the height."),
                number("aspect", 2.39f, "", {0.5f, 3}, {0.01f, 100},
                       "Shrinks one of them to give this ratio. With a size of [1, 1], that letterboxes any frame.")
                    .optional(),
                pair("offset", {0, 0}, "", {-0.5f, 0.5f}, {-1e6f, 1e6f}, "From the frame's centre: right and down."),
                number("angle", 0, "°", {-180, 180}, {-3600, 3600}, "Turns the shape clockwise."),
                number("corner_radius", 0, "px", {0, 200}, {0, 1e6f}, "Rounds a rectangle's corners."),
                number("softness", 1, "px", {0, 200}, {0, 1e6f}, "The width of the edge."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
