// The keys of AcerolaFX's lens and film effects, in terms of gloam's. docs/reshade.md lists the differences.

#include <algorithm>
#include <cmath>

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
        .set("amount", std::abs(from.number("_Intensity", 0.15f)) * left / std::sqrt(3.0f))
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
        {"AcerolaFX_ChromaticAberration.fx", "AFX_ChromaticAberration", chromatic_aberration},
        {"AcerolaFX_FilmGrain.fx", "AFX_FilmGrain", film_grain},
        {"AcerolaFX_FXAA.fx", "AFX_FXAA", fxaa},
        {"AcerolaFX_Vignette.fx", "AFX_Vignette", vignette},
        {"AcerolaFX_Zoom.fx", "AFX_Zoom", zoom, "AFX_ZOOM_COUNT"},
    };
}

}  // namespace gloam::reshade
