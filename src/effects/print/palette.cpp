#include <glm/common.hpp>

#include "color/models.hpp"
#include "color/transfer.hpp"
#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

/// sRGB-encoded.
std::vector<glm::vec3> colors_of(const Effect& effect) {
    std::vector<glm::vec3> result;
    if (effect.is_set("colors")) {
        for (const Numbers& row : effect.rows("colors")) result.emplace_back(row[0], row[1], row[2]);
        return result;
    }
    const int count = effect.integer("count");
    for (int i = 0; i < count; ++i) {
        const auto along = [&](std::string_view key) {
            return glm::mix(effect.pair(key).x, effect.pair(key).y, static_cast<float>(i) / (count - 1));
        };
        const glm::vec3 lab = oklab_from_oklch({along("lightness"), along("chroma"), along("hue") / 360});
        result.push_back(srgb_encode(glm::clamp(rgb_from_oklab(lab), 0.0f, 1.0f)));
    }
    return result;
}

void build(Builder& builder, const Effect& effect) {
    std::vector<glm::vec4> encoded;
    std::vector<glm::vec4> labs;
    for (const glm::vec3 entry : colors_of(effect)) {
        encoded.emplace_back(entry, 0);
        labs.emplace_back(oklab_from_rgb(srgb_decode(entry)), 0);
    }
    const float cost_of_each = effect.text("match") == "nearest" ? 12 : 4;
    builder.apply(Stage(effect, "palette")
                      .uniform("colors", encoded)
                      .uniform("labs", labs)
                      .amplifies()
                      .cost(cost_of_each * (encoded.size() + 3)));
}

}  // namespace

EffectType palette() {
    return {
        .purpose = "Repaints the picture in a few colours, given or generated. Put `dither` before it for shading.",
        .signal = Signal::Encoded,
        .parameters =
            {
                colors("colors", "The palette, sRGB-encoded, from dark to light. Unset, it is generated."),
                choice("match", {"luminance", "red", "nearest"},
                       "Each colour takes an equal band of luminance or of the red channel, or the pixels that look "
                       "most like it."),
                flag("smooth", false, "Run the bands into each other, as a gradient map."),
                integer("count", 6, "", {2, 16}, {2, max_colors}, "How many colours are generated."),
                pair("lightness", {0.2f, 0.96f}, "", {0, 1}, {0, 2},
                     "The Oklch lightness of the first and the last generated colour."),
                pair("chroma", {0.08f, 0.1f}, "", {0, 0.3f}, {0, 1}, "Their chroma."),
                pair("hue", {-80, 100}, "°", {-360, 360}, {-3600, 3600},
                     "Their hues: 30 is red, 140 green, and 265 or −95 blue."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
