// The keys of AcerolaFX's Gameplay chain, in terms of gloam's effects. docs/reshade.md lists the differences.

#include <algorithm>
#include <cmath>

#include "reshade/translation.hpp"

namespace gloam::reshade {
namespace {

void occlusion(const Source& from, Target& to) {
    const float radius = from.number("_EffectRadius", 0.5f) * from.number("_RadiusMultiplier", 1.457f);
    // The original darkens less than its power says, since it also brightens open surfaces, and gains little from a
    // wider radius. This share gives the same mean darkening on its reference pictures.
    const float share = 0.52f / std::sqrt(std::clamp(radius, 0.5f, 4.0f));
    to.add("ambient_occlusion")
        .set("radius", radius)
        .set("strength", from.number("_FinalValuePower", 2.2f) * share)
        .set("falloff", from.number("_EffectFalloffRange", 0.615f))
        .set("thinness", from.number("_ThinOccluderCompensation", 0))
        .set("quality", from.defined("AFX_SLICE_COUNT", 3) < 6 ? "low" : "medium");
    if (from.defined("AFX_DEBUG_SSAO", 0) != 0) to.add("debug_view").set("show", "occlusion");
}

void blend(const Source& from, Target& to) {
    const std::string mode = from.choice("_Blend#Mode", 1,
                                         {"", "add", "multiply", "screen", "overlay", "inverse_hard_light",
                                          "soft_light", "color_dodge", "color_burn", "vivid_light", "acerola_light"});
    to.clamp();
    if (mode.empty()) return;
    to.add("blend").bounded().set("mode", mode).set("clip", true);
    if (mode.ends_with("_light") || mode == "overlay") to.set("branch", "luminance");
    to.set("opacity", from.number("_Blend#Strength", 0.5f)).set("include_sky", from.flag("_SampleSky#", true));

    if (from.flag("_TextureBlend#", false)) {
        const std::string texture = from.choice("_BlendTexture#", 1, {"paper", "watercolor", ""});
        if (texture.empty()) {
            to.set_texture("texture", from.defined_text("AFX_TEXTURE_PATH", "watercolor.png"), "watercolor");
        } else {
            to.set("texture", texture);
        }
        to.set("texture_scale", Numbers(2, 1 / from.number("_TextureRes#", 1)));
    } else if (from.flag("_Color#Blend", false)) {
        to.set("color", from.rgb("_Blend#Color", 1));
    }
}

/// The keys that ColorCorrection and Bloom share.
void correction(const Source& from, Target& to) {
    to.set("temperature", from.number("_Temperature#", 0))
        .set("tint", from.number("_Tint#", 0))
        .set("contrast_curve", "linear")
        .set("brightness", from.rgb("_Brightness#", 0))
        .set("filter", scaled(from.rgb("_ColorFilter#", 1), from.number("_FilterIntensity#", 1)));
}

void color_correction(const Source& from, Target& to) {
    const bool hdr = from.flag("_HDR#", true);
    correction(from, to.add("color_correction").bounded(!hdr));
    to.set("exposure", stops(from.number("_Exposure#", 1)))
        .set("contrast", from.rgb("_Contrast#", 1))
        .set("midpoint", from.rgb("_LinearMidPoint#", 0.5f))
        .set("saturation", from.rgb("_Saturation#", 1))
        .set("clip", hdr ? "black" : "black_and_white");
}

void auto_exposure(const Source& from, Target& to) {
    const auto [low, high] = std::minmax({from.number("_MinLogLuminance", -5), from.number("_MaxLogLuminance", -2.5f)});
    const float average_becomes = from.number("_q", 0.65f) * from.number("_S1", 100) * from.number("_K", 12.5f) /
                                  (78 * std::max(from.number("_S2", 100), 1e-6f));
    const float speed = from.number("_Tau", 5);
    to.add("auto_exposure")
        .set("compensation", stops(average_becomes / 0.18f))
        .set("luminance_limits", Numbers{std::exp2(low), std::exp2(high)})
        .set("percentiles", Numbers{0, 100})
        .set("ignore_below", 0.001f)
        .set("speed_up", speed)
        .set("speed_down", speed);
}

void tonemapping(const Source& from, Target& to) {
    if (from.flag("_DebugHDR", false)) {
        to.add("debug_view").bounded().set("show", "over_range");
        return;
    }
    const std::string curve =
        from.choice("_Tonemapper", 0, {"clamp", "aces_hill", "aces_narkowicz", "reinhard", "hable"});
    to.add("tonemap").bounded().set("curve", curve);
    if (curve == "reinhard") to.set("white", from.number("_Cwhite", 1));
    if (curve != "hable") return;
    to.set("white", from.number("_W", 11.2f))
        .set("shoulder_strength", from.number("_A", 0.15f))
        .set("linear_strength", from.number("_B", 0.5f))
        .set("linear_angle", from.number("_C", 0.1f))
        .set("toe_strength", from.number("_D", 0.2f))
        .set("toe_numerator", from.number("_E", 0.02f))
        .set("toe_denominator", from.number("_F", 0.3f))
        .set("gain", 2);
}

void sharpness(const Source& from, Target& to) {
    const std::string method = from.choice("_Filter#", 0, {"plain", "adaptive"});
    const float amount = from.number("_Sharpness#", 0);
    to.clamp().add("sharpen").bounded(method == "adaptive").set("method", method);
    to.set("amount", method == "plain" ? amount : 5 / (10 - 3 * std::clamp(amount, 0.0f, 1.0f)));
    if (const float falloff = from.number("_SharpnessFalloff#", 0); falloff > 0) {
        to.set("fade_distance", 1 / falloff)
            .set("fade_start", from.number(from.is_copy() ? "_SharpnessOffset#" : "_Offset", 0));
    }
}

void gamma(const Source& from, Target& to) {
    to.clamp().add("gamma").bounded().set("gamma", 1 / from.number("_Gamma", 1));
}

void bloom(const Source& from, Target& to) {
    const int levels = std::clamp(from.defined("AFX_NUM_DOWNSCALES", 0), 1, 8);
    const bool glow_only = from.defined("AFX_DEBUG_BLOOM", 0) != 0;
    correction(from, to.add("bloom"));
    // The original's soft threshold amounts to a hard cut at its lower end, and it adds its levels up.
    to.set("threshold", from.number("_Threshold", 0.8f) * (1 - from.number("_SoftThreshold", 0.75f)))
        .set("softness", 0)
        .set("highlight_limit", 1e6f)
        .set("intensity", from.number("_Intensity", 1))
        .set("levels", levels)
        .set("mode", glow_only ? "glow_only" : from.choice("_BlendMode", 0, {"add", "screen", "dodge"}))
        .set("include_sky", from.defined("AFX_SAMPLE_SKY", 0) != 0)
        .set("gamma", 2.2f)
        .set("exposure", stops(levels * from.number("_ExposureCorrect", 1)))
        .set("contrast", from.number("_Contrast", 1))
        .set("midpoint", 0.5f)
        .set("saturation", from.number("_Saturation", 1))
        .set("clip", "black")
        .set("sampling", "sparse")
        .set("tap_distance", Numbers{from.number("_DownSampleDelta", 1), from.number("_UpSampleDelta", 0.5f)});
    if (from.flag("_UseKarisAvg", true)) to.set("damping", 1 / std::max(from.number("_LuminanceBias", 1), 1e-3f));
}

void fog(const Source& from, Target& to) {
    const float stretch = std::max(from.number("_ZProjection", far_plane) / far_plane, 1e-3f);
    to.add("fog")
        .set("falloff", from.choice("_FogMode", 1, {"exponential", "squared"}))
        .set("density", from.number("_Density", 0) * stretch)
        .set("start", from.number("_Offset", 0) / stretch)
        .set("color", from.rgb("_FogColor", 1))
        .set("sky", from.flag("_SampleSky", true) ? 1 : 0);
}

}  // namespace

std::vector<Technique> gameplay_techniques() {
    return {
        {"AcerolaFX_XeGTAO.fx", "AFX_XeGTAO", occlusion},
        {"AcerolaFX_Blend.fx", "AFX_Blend", blend, "AFX_BLEND_COUNT"},
        {"AcerolaFX_ColorCorrection.fx", "AFX_ColorCorrection", color_correction, "AFX_CORRECT_COUNT"},
        {"AcerolaFX_AutoExposure.fx", "AFX_AutoExposure", auto_exposure},
        {"AcerolaFX_Tonemapping.fx", "AFX_Tonemapping", tonemapping},
        {"AcerolaFX_Sharpness.fx", "AFX_AdaptiveSharpness", sharpness, "AFX_SHARPNESS_CLONE_COUNT", "AFX_SHARPNESS"},
        {"AcerolaFX_Gamma.fx", "AFX_Gamma", gamma},
        {"AcerolaFX_Bloom.fx", "AFX_Bloom", bloom},
        {"AcerolaFX_Fog.fx", "AFX_Fog", fog},
    };
}

}  // namespace gloam::reshade
