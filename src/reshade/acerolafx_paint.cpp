// The keys of AcerolaFX's painterly effects, in terms of gloam's. docs/reshade.md lists the differences.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "reshade/translation.hpp"

namespace gloam::reshade {
namespace {

float gaussian(float sigma, int x) {
    sigma = std::max(sigma, 0.01f);
    return std::exp(-0.5f * x * x / (sigma * sigma)) / (sigma * std::sqrt(2 * std::numbers::pi_v<float>));
}

/// The sum of x to this power over a Gaussian that is cut off at `reach`.
float moment(int power, float sigma, int reach) {
    float sum = 0;
    for (int x = -std::min(reach, 100); x <= std::min(reach, 100); ++x) {
        sum += std::pow(static_cast<float>(x), static_cast<float>(power)) * gaussian(sigma, x);
    }
    return sum;
}

void kuwahara(const Source& from, Target& to) {
    const std::string method = from.choice("_Filter", 0, {"basic", "generalized", "anisotropic"});
    const int size = from.integer("_KernelSize", 1);
    const int radius = size / 2;
    to.add("kuwahara").set("method", method).set("include_sky", from.flag("_SampleSky", true));
    if (from.flag("_DepthAware", false)) {
        // The original rounds each pixel's radius, so a half counts only where the other end does not pull it away.
        const float near = from.integer("_MinKernelSize", 2) / 2.0f;
        const float far = size / 2.0f;
        to.set("radius", near < far ? std::floor(far) : std::ceil(far))
            .set("near_radius", near < far ? std::ceil(near) : std::floor(near))
            .set("far_distance", far_plane)
            .set("depth_curve", from.number("_DepthCurve", 1));
    } else {
        to.set("radius", radius);
    }
    if (method == "basic") return;

    to.set("sharpness", from.number("_Q", 8)).set("tolerance", std::sqrt(0.001f));
    if (method == "generalized") return;

    const int blur_reach = std::max(from.integer("_BlurRadius", 2), 0);
    to.set("stretch", 1 / std::max(from.number("_Alpha", 1), 0.01f))
        .set("flow_blur", std::sqrt(moment(2, 2, blur_reach) / moment(0, 2, blur_reach)))
        .set("overlap", 2.0f / std::max(radius, 1))
        .set("sector_width", from.number("_ZeroCrossing", 0.58f) * 360 / std::numbers::pi_v<float>);
}

float mean_step(const Source& from, std::string_view key) {
    const Numbers steps = from.pair(key, 1);
    return (std::abs(steps[0]) + std::abs(steps[1])) / 2;
}

void lines(const Source& from, Target& to) {
    const float width = from.number("_SigmaE", 2);
    const float spread = from.number("_K", 1.6f);
    const float strength = from.number("_P", 1);
    // The original takes a column of the XYZ matrix for its row of luminance.
    to.set("sensitivity", Numbers{0.3576f / 0.2126f, 1, 0.1192f / 0.0722f})
        .set("kernel", "peaked")
        .set("line_width", width)
        .set("spread", spread)
        .set("flow_blur", from.number("_SigmaC", 2));

    if (from.flag("_UseFlow", true)) {
        to.set("edge_strength", strength)
            .set("stroke_length", from.number("_SigmaM", 2))
            .set("stroke_step", mean_step(from, "_LineIntegralStepSize"))
            .set("mark_ends", !from.flag("_CalcDiffBeforeConvolving", true));
    } else {
        // Without flow the original's weights do not add up to 1, and it takes the difference only vertically.
        const int reach = std::max(1, static_cast<int>(std::min(2 * width, 100.0f)));
        const float wide = strength * moment(0, width * spread, reach);
        const float gain = std::max((1 + strength) * moment(0, width, reach) - wide, 0.01f);
        to.set("follow_edges", false).set("brightness", gain).set("edge_strength", wide / gain / 2);
    }

    const bool smooth = from.flag("_SmoothEdges", true);
    to.set("smooth", smooth);
    if (smooth)
        to.set("smooth_length", from.number("_SigmaA", 2)).set("smooth_step", mean_step(from, "_AntiAliasStepSize"));
}

void hatching(const Source& from, Target& to) {
    const std::string texture = from.choice("_HatchTexture", 1, {"solid", "pen", "pencil", "brush", "dashes", ""});
    if (texture.empty()) {
        to.set_texture("hatch", from.defined_text("AFX_HATCH_TEXTURE_PATH", "paper.png"), "pencil");
    } else {
        to.set("hatch", texture);
    }
    // The original's hatches are coarser than gloam's, and their strokes slant.
    const float texel = texture.empty() ? 1 : 1.8f;
    const float slant = texture.empty() ? 0 : -58;
    int count = 0;
    for (int layer = 1; layer <= 4; ++layer) {
        if (layer > 1 && !from.flag(fmt::format("_UseLayer{}", layer), false)) continue;
        const std::string suffix = ++count == 1 ? "" : fmt::format("_{}", count);
        if (layer > 1) to.set("threshold" + suffix, from.number(fmt::format("_Threshold{}", layer), 1) / 100);
        to.set("hatch_angle" + suffix, from.number(fmt::format("_HatchRotation{}", layer), 1) + slant)
            .set("hatch_scale" + suffix, texel / std::max(from.number(fmt::format("_HatchRes{}", layer), 1), 0.01f));
    }
    to.set("hatch_layers", count);
}

void difference_of_gaussians(const Source& from, Target& to) {
    const bool is_hatched = from.flag("_EnableHatching", false);
    const std::string tones =
        from.choice("_Thresholding", 0, {is_hatched ? "threshold" : "continuous", "threshold", "steps", "soft_steps"});
    const float steepness = std::max(from.number("_Phi", 1), 1e-4f);
    lines(from, to.add("difference_of_gaussians"));
    to.set("tones", tones)
        .set("threshold", from.number("_Threshold", 20) / 100)
        .set("lighten", from.number("_TermStrength", 1))
        .set("paper", from.rgb("_MaxColor", 1))
        .set("opacity", from.number("_BlendStrength", 1));
    if (tones.ends_with("steps")) to.set("steps", from.integer("_Thresholds", 1));
    if (tones == "threshold") to.set("softness", 0.01f / steepness);
    if (tones == "steps") to.set("step_gamma", steepness);
    if (tones == "soft_steps") to.set("softness", 0.2f / steepness);
    if (is_hatched) hatching(from, to);

    if (is_hatched && from.flag("_ColoredPencilEnabled", false)) {
        to.set("style", "colored_pencil")
            .set("pencil_brightness", from.number("_BrightnessOffset", 0.5f))
            .set("pencil_saturation", from.number("_Saturation", 1));
    } else {
        to.set("style", from.choice("_BlendMode", 0, {"paper", "color", "wash"})).set("ink", from.rgb("_MinColor", 0));
        to.clamp();
    }
}

void pixel_sort(const Source& from, Target& to) {
    const auto [low, high] = std::minmax({from.number("_LowThreshold", 0.4f), from.number("_HighThreshold", 0.72f)});
    const bool shows_mask = from.defined("AFX_DEBUG_MASK", 0) != 0 || from.defined("AFX_DEBUG_SPANS", 0) != 0;
    to.add("pixel_sort")
        .set("direction", from.defined("AFX_HORIZONTAL_SORT", 0) != 0 ? "horizontal" : "vertical")
        .set("range", Numbers{low, high})
        .set("invert", from.flag("_InvertMask", false))
        .set("sort_by", from.choice("_SortBy", 0, {"lightness", "saturation", "hue"}))
        .set("ascending", from.flag("_ReverseSorting", false))
        .set("length", static_cast<float>(from.integer("_SpanLimit", 64)) + 1)
        .set("length_variation", from.integer("_MaxRandomOffset", 1))
        .set("jitter", from.number("_MaskRandomOffset", 0))
        .set("gamma", from.number("_SortedGamma", 1))
        .set("show", shows_mask ? "mask" : "picture");
}

}  // namespace

std::vector<Technique> paint_techniques() {
    return {
        {"AcerolaFX_KuwaharaFilter.fx", "AFX_KuwaharaFilter", kuwahara},
        {"AcerolaFX_DifferenceOfGaussians.fx", "AFX_DifferenceOfGaussians", difference_of_gaussians},
        {"AcerolaFX_PixelSort.fx", "AFX_PixelSort", pixel_sort},
    };
}

}  // namespace gloam::reshade
