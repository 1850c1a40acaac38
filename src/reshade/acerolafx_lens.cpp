// The keys of AcerolaFX's lens and film effects, in terms of gloam's. docs/reshade.md lists the differences.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "reshade/translation.hpp"

namespace gloam::reshade {
namespace {

/// A factor that can be divided by.
float nonzero(float factor) {
    return std::copysign(std::max(std::abs(factor), 1e-3f), factor);
}

void blur(const Source& from, Target& to) {
    const std::string shape = from.choice("_BlurMode", 0, {"box", "gaussian"});
    float radius = from.integer("_KernelSize", 3);
    to.add("blur").set("shape", shape).set("repeats", std::clamp(from.defined("AFX_BLUR_PASSES", 1), 1, 6));
    if (shape == "gaussian") {
        const float sigma = std::abs(from.number("_Sigma", 2));
        radius = std::min(radius, std::floor(4 * sigma));
        if (radius > 0) to.set("spread", sigma / radius);
    }
    to.set("radius", radius);
}

/// The radius in pixels of the shape that covers as much as the original's two passes and its maximum filter do.
float bokeh_radius(const Source& from, const std::string& field, int shape) {
    constexpr std::array<float, 6> per_step = {9.6f, 1.41f, 1.19f, 0.84f, 1.08f, 1.41f};
    const float strength = std::max(from.number("_Strength", 1), 0.0f);
    const int steps = shape == 0 ? 1 : from.integer(field + "KernelSize", 6);
    const float radius = per_step.at(shape) * steps * std::max(strength, 0.25f);
    return std::max(radius + 0.5f * from.integer(field + "FillWidth", 1), 0.0f) * std::min(4 * strength, 1.0f);
}

/// The original favours bright taps in four ways. Each raises a mid-grey blur by some multiple of its variance.
float bokeh_boost(const Source& from) {
    float lift = 0.5f * from.integer("_FarFillWidth", 1) + 6 * from.number("_FarExposure", 0);
    if (from.integer("_InverseTonemapper", 0) != 0) lift += 2;
    if (from.flag("_UseKaris", true)) {
        const float power = std::clamp(from.number("_LuminanceMultiplier", 1), 0.0f, 20.0f);
        lift += 2 * power / (1 + std::max(from.number("_LuminanceBias", 0), 0.0f) * std::exp2(power));
    }
    return std::clamp(2 - 4 / (2 + std::max(lift, 0.0f)), 0.0f, 0.95f);
}

void bokeh_blur(const Source& from, Target& to) {
    const std::string shape =
        from.choice("_KernelShape", 0, {"circle", "square", "square", "hexagon", "octagon", "star"});
    const int index = from.integer("_KernelShape", 0);
    const bool is_diamond = index == 2;
    // The original's distances start at 1.
    const float focus = from.number("_FocalPlaneDistance", 40) - 1;
    const float ramp = std::max(from.number("_FocusRange", 20), 1e-3f);
    const float along_at_camera = focus > 0 ? std::min(focus / std::min(focus + 1, ramp), 1.0f) : 0;
    const float near = bokeh_radius(from, "_Near", index) * along_at_camera * along_at_camera;
    const float far = bokeh_radius(from, "_Far", index);
    const float widest = std::ceil(std::max({near, far, 1.0f}));

    const float exposure = from.number("_Exposure", 1);
    if (from.integer("_InverseTonemapper", 0) == 0 && exposure != 1)
        to.add("color_correction").set("exposure", stops(exposure));
    to.add("depth_of_field")
        .set("focus_distance", std::max(focus, 0.01f))
        .set("ramp", ramp)
        .set("max_radius", widest)
        .set("far_blur", far / widest)
        .set("shape", shape)
        .set("highlight_boost", bokeh_boost(from))
        .set("quality", "low");
    to.set("near_field", near > 0);
    if (near > 0) to.set("near_blur", near / widest);
    if (shape != "circle") to.set("rotation", from.integer("_KernelRotation", 0) + (is_diamond ? 22.5f : 0));
}

void chromatic_aberration(const Source& from, Target& to) {
    const Numbers offsets = scaled(from.rgb("_ColorOffsets", 0), from.number("_Intensity", 1));
    const Numbers center = from.pair("_FocalOffset", 0);
    const Numbers scale = from.pair("_Radius", 1);
    to.add("chromatic_aberration")
        .set("shift", Numbers{offsets[0], offsets[2], offsets[1]})
        .set("radius", Numbers{1 / nonzero(scale[0]), 1 / nonzero(scale[1])})
        .set("center", Numbers{0.5f + center[0], 0.5f + center[1]})
        .set("falloff", from.number("_Hardness", 1));
    if (from.flag("_DebugMask", false)) to.note("chromatic_aberration shows the picture: it has no view of its mask");
}

/// The share of white noise's standard deviation that a Gaussian leaves, read at texels or between them.
float noise_left(int radius, float sigma, bool is_enlarged) {
    const auto weight = [&](int x) { return x > radius ? 0 : std::exp(-0.5f * x * x / (sigma * sigma)); };
    float sum = 0;
    float energy = 0;
    for (int x = -radius; x <= radius; ++x) {
        sum += weight(x);
        energy += weight(x) * (is_enlarged ? (2 * weight(x) + weight(x + 1)) / 3 : weight(x));
    }
    return energy / (sum * sum);
}

void film_grain(const Source& from, Target& to) {
    // The original blurs and enlarges uniform noise. This grain has the same contrast and the same width.
    const int halvings = std::clamp(from.defined("AFX_NOISE_DOWNSCALE_FACTOR", 0), 0, 8);
    const float left =
        noise_left(std::clamp(from.integer("_KernelSize", 0), 0, 100), nonzero(from.number("_Sigma", 2)), halvings > 0);
    to.add("film_grain")
        .set("amount", std::abs(from.number("_Intensity", 0.15f)) * left / std::numbers::sqrt3_v<float>)
        .set("size", (1 << halvings) / left)
        .set("highlight_fade", from.number("_Response", 0.15f))
        .set("frame_rate", from.flag("_AnimateNoise", false) ? 60 : 0);
}

void fxaa(const Source& from, Target& to) {
    to.add("fxaa")
        .set("threshold", from.number("_RelativeThreshold", 0.063f))
        .set("dark_threshold", from.number("_ContrastThreshold", 0.0312f))
        .set("subpixel", from.number("_SubpixelBlending", 1))
        .set("edges_from", "green");
}

void vignette(const Source& from, Target& to) {
    const Numbers size = from.pair("_VignetteSize", 1);
    const Numbers offset = from.pair("_VignetteOffset", 0);
    const float intensity = std::max(from.number("_Intensity", 1), 1e-3f);
    const auto radius = [&](int axis) { return 1 / std::abs(nonzero(size[axis]) * intensity); };
    const auto center = [&](int axis) { return 0.5f + offset[axis] / nonzero(size[axis]); };
    to.add("vignette")
        .set("radius", Numbers{radius(0), radius(1)})
        .set("center", Numbers{center(0), center(1)})
        .set("squareness", from.number("_Roundness", 1))
        .set("falloff", from.number("_Smoothness", 1))
        .set("color", from.rgb("_VignetteColor", 0));
}

void zoom(const Source& from, Target& to) {
    const auto key = [&](const std::string& name) { return (from.is_copy() ? "_Zoom" : "_") + name + '#'; };
    const float scale = std::max(from.number("_Zoom#", 1), 1e-5f);
    const Numbers offset = from.pair(key("Offset"), 0);
    to.add("zoom")
        .set("magnification", 1 / scale)
        .set("center", Numbers{0.5f - scale * offset[0], 0.5f + scale * offset[1]})
        .set("filter", from.flag(key("PointFilter"), true) ? "nearest" : "bilinear")
        .set("outside", from.choice(key("SampleMode"), 0, {"edge", "mirror", "repeat", "repeat", "black"}));
}

}  // namespace

std::vector<Technique> lens_techniques() {
    return {
        {"AcerolaFX_Blur.fx", "AFX_Blur", blur},
        {"AcerolaFX_BokehBlur.fx", "AFX_BokehBlur", bokeh_blur},
        {"AcerolaFX_ChromaticAberration.fx", "AFX_ChromaticAberration", chromatic_aberration},
        {"AcerolaFX_FilmGrain.fx", "AFX_FilmGrain", film_grain},
        {"AcerolaFX_FXAA.fx", "AFX_FXAA", fxaa},
        {"AcerolaFX_Vignette.fx", "AFX_Vignette", vignette},
        {"AcerolaFX_Zoom.fx", "AFX_Zoom", zoom, "AFX_ZOOM_COUNT"},
    };
}

}  // namespace gloam::reshade
