// The keys of AcerolaFX's tools, in terms of gloam's effects.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "reshade/translation.hpp"

namespace gloam::reshade {
namespace {

void color_spaces(const Source& from, Target& to) {
    const std::string model = from.choice("_ColorSpace", 0, {"hsl", "hsv", "hcy", "oklab", "oklch"});
    // The original shifts first and scales after.
    const auto scale = [&](const std::string& axis) { return from.number("_" + axis + "Multiply", 1); };
    const auto shift = [&](const std::string& axis) { return from.number("_" + axis + "Add", 0) * scale(axis); };
    to.clamp().add("color_adjust").set("model", model);
    to.set("lightness_scale", scale("LVY")).set("lightness_shift", shift("LVY"));
    if (model == "oklab") {
        to.set("ab_scale", Numbers{scale("SCB"), scale("HA")}).set("ab_shift", Numbers{shift("SCB"), shift("HA")});
    } else {
        const float degrees = model == "oklch" ? 180 / std::numbers::pi_v<float> : 360;
        to.set("hue_scale", scale("HA")).set("hue_shift", shift("HA") * degrees).set("wrap_hue", model == "oklch");
        to.set("chroma_scale", scale("SCB")).set("chroma_shift", shift("SCB"));
    }
    to.clamp();
}

void color_blindness(const Source& from, Target& to) {
    to.clamp().add("color_blindness");
    to.set("kind", from.choice("_ColorBlindMode", 0, {"deutan", "protan", "tritan"}))
        .set("severity", from.number("_Severity", 0.5f))
        .clamp();
}

void chroma_key(const Source& from, Target& to) {
    const std::string fill = from.choice("_Behavior", 0, {"color", "gradient", "texture"});
    // The original wants equality. This allows only for the digits that a preset drops.
    to.clamp().add("chroma_key").set("key", from.rgb("_KeyColor", 0));
    to.set("tolerance", 1e-4f).set("softness", 0).set("luminance_weight", 1);
    if (fill == "color") to.set("color", from.rgb("_ReplaceColor", 0));
    if (fill == "gradient") to.set("color", from.rgb("_Gradient1", 0)).set("right_color", from.rgb("_Gradient2", 0));
    if (fill != "texture") return;
    to.set_texture("texture", from.defined_text("AFX_CHROMA_KEY_TEXTURE", "watercolor.png"), "watercolor")
        .set("texture_repeats", from.pair("_TextureTile", 1))
        .set("texture_offset", from.pair("_TextureOffset", 0));
}

void framing(const Source& from, Target& to) {
    const auto cutoff = static_cast<float>(from.integer("_Frame#DepthCutoff", 0));
    if (cutoff >= far_plane) return;
    const std::string shape = from.choice("_Frame#Shape", 0, {"rectangle", "ellipse"});
    const bool is_ellipse = shape == "ellipse";
    const Numbers radii = from.pair("_Frame#Radius", 100);
    const float angle = from.number("_Frame#Theta", 0);
    // The ellipse's edge is the 600th power of the radius: half way up at 0.9988, and about 1/200 of it wide.
    to.add("frame")
        .set("shape", shape)
        .set("paint", is_ellipse == from.flag("_Frame#Invert", false) ? "inside" : "outside")
        .set("color", from.rgb("_Frame#Color", 0))
        .set("units", "pixels")
        .set("size", scaled(radii, is_ellipse ? 2 * 0.9988f : 2))
        .set("offset", from.pair("_Frame#Offset", 0))
        .set("angle", is_ellipse ? 0 - angle : angle)
        .set("softness", is_ellipse ? std::sqrt(std::abs(radii[0] * radii[1])) / 200 : 0)
        .set("opacity", from.number("_Frame#Alpha", 1));
    if (cutoff > 0) to.set("depth_range", Numbers{cutoff + 1, std::numeric_limits<float>::infinity()});
}

void composition(const Source& from, Target& to) {
    to.clamp().add("guides").bounded().set("divisions", from.integer("_Fraction", 3)).set("invert", true);
}

/// It marks the whole frame as interface, which the chain's end then mixes back in.
void alpha(const Source& from, Target& to) {
    if (from.of_file("AcerolaFX_End.fx").flag("_MaskUI", true)) to.set_look_opacity(1 - from.number("_Alpha", 0));
}

}  // namespace

std::vector<Technique> tool_techniques() {
    return {
        {"AcerolaFX_ColorSpaces.fx", "AFX_ColorSpaceAdjust", color_spaces},
        {"AcerolaFX_ColorBlindness.fx", "AFX_ColorBlindness", color_blindness},
        {"AcerolaFX_ChromaKey.fx", "AFX_ChromaKey", chroma_key},
        {"AcerolaFX_Framing.fx", "AFX_Frame", framing, "AFX_FRAME_COUNT"},
        {"AcerolaFX_Composition.fx", "AFX_Composition", composition},
        {"AcerolaFX_Alpha.fx", "AFX_Alpha", alpha},
    };
}

}  // namespace gloam::reshade
