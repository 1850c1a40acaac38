// The keys of AcerolaFX's print and retro techniques, in terms of gloam's effects.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "color/models.hpp"
#include "reshade/translation.hpp"

namespace gloam::reshade {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

int cell_size(const Source& from, std::string_view name, int fallback) {
    return 1 << std::clamp(from.defined(name, fallback), 0, 8);
}

void dither(const Source& from, Target& to) {
    const std::string pattern = from.choice("_NoiseMode", 0, {"bayer", "blue_noise"});
    const float spread = std::abs(from.number("_Spread", 0.5f));
    Numbers levels;
    Numbers spreads;
    for (const char* key : {"_RedColorCount", "_GreenColorCount", "_BlueColorCount"}) {
        levels.push_back(static_cast<float>(from.integer(key, 2)));
        spreads.push_back(spread * (levels.back() - 1));
    }
    to.add("dither").bounded().set("pattern", pattern).set("levels", levels).set("spread", spreads);
    to.set("model", from.choice("_ColorSpace", 0, {"rgb", "hsl"}))
        .set("pixel_size", cell_size(from, "AFX_DITHER_DOWNSCALE", 1));
    // Neither of the original's patterns is centred, and presets are tuned to that.
    if (pattern == "bayer") {
        const int order = std::clamp(from.integer("_BayerLevel", 1), 0, 2) + 1;
        to.set("bayer_order", order).set("bias", -0.5f * spread / static_cast<float>(1 << (2 * order)));
    } else {
        to.set("bias", 0.5f * spread).set("seed", from.integer("_BlueNoiseTexture", 0));
    }
    if (from.flag("_AnimateNoise", false))
        to.set("rate", 1 / std::max(1.001f - from.number("_AnimationSpeed", 1), 0.001f));
}

/// The hash that a preset's seed goes through, from 0 up to 1.
float seed_hash(std::uint32_t seed) {
    const std::uint32_t mixed = seed ^ (seed << 13);
    return static_cast<float>((mixed * (15731 * mixed * mixed + 7901729) + 1982932361) & 0x7fffffff) / 0x1p31f;
}

/// Written out as colours, which can be edited. The original takes Oklab's linear result as sRGB numbers.
Rows seeded_palette(const Source& from) {
    const auto seed = static_cast<std::uint32_t>(from.integer("_Seed", 0));
    const auto pick = [&](std::string_view key, std::uint32_t salt) {
        const Numbers ends = from.numbers(key, {0, 1});
        return std::lerp(ends[0], ends[1], seed_hash(seed + salt));
    };
    const float hue_share = Numbers{0, 0.25f, 0.33f, 0.66f, 0.75f}[std::clamp(from.integer("_HueMode", 0), 0, 4)];
    const int count = std::clamp(from.integer("_ColorCount", 4), 2, max_colors);
    Rows colors;
    for (int i = 0; i < count; ++i) {
        const float along = static_cast<float>(i) / static_cast<float>(count - 1);
        const glm::vec3 color = rgb_from_oklab(
            oklab_from_oklch({pick("_Luminance", 13) + along * pick("_LuminanceContrast", 3),
                              pick("_Chroma", 5) + along * pick("_ChromaContrast", 7),
                              seed_hash(seed) + hue_share * (along * pick("_HueContrast", 2) + 0.125f)}));
        colors.push_back({color.r, color.g, color.b});
    }
    return colors;
}

Rows given_palette(const Source& from) {
    const Numbers greys = {0, 0.1f, 0.2f, 0.3f, 0.4f, 0.6f, 0.8f, 1};
    Rows colors(std::clamp(from.defined("AFX_PALETTE_COUNT", 4), 1, 8));
    for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = from.rgb(fmt::format("_Color{}", i + 1), greys[i]);
    return colors;
}

void palette_swap(const Source& from, Target& to) {
    Rows colors = from.flag("_UseRandomPalette", false) ? seeded_palette(from) : given_palette(from);
    for (Numbers& color : colors) {
        for (float& channel : color) channel = channel > 0 ? std::min(channel, 1.0f) : 0;
    }
    to.add("palette").bounded().set("colors", colors).set("match", "red");
}

void downscaler(const Source& from, Target& to) {
    to.add("downscale")
        .set("factor", cell_size(from, "AFX_DOWNSCALE_FACTOR", 0))
        .set("shrink", "center")
        .set("enlarge", from.flag("_Point", false) ? "blocks" : "bilinear");
}

void crt(const Source& from, Target& to) {
    const float radius = from.number("_Curvature", 10);
    Numbers swing = scaled({0.135f, 0.15f, 0.135f}, from.number("_LineStrength", 1));
    Numbers mean;
    for (float& channel : swing) {
        mean.push_back(std::max(1 + from.number("_BrightnessAdjust", 0) + channel, 1e-3f));
        channel /= mean.back();
    }
    to.clamp().add("crt").bounded();
    to.set("curvature", 1 / (radius * radius))
        .set("edge_softness", from.number("_VignetteWidth", 30) / 2)
        .set("line_spacing", std::ldexp(pi, from.integer("_LineSize", 0)))
        .set("scanlines", swing)
        .set("green_shift", 0.25f)
        .set("stripes", 0)
        .set("brightness", mean)
        .set("filter", "nearest")
        .set("clip", true);
}

void halftone(const Source& from, Target& to) {
    to.add("halftone").bounded().set("spacing", 2 * pi).set("paper", Numbers(3, 1));
    to.set("antialias", false).set("least_dot", 0.5f).set("stretch", true);
    for (const auto& [theirs, ours] : {std::pair<std::string, std::string>{"Cyan", "cyan"},
                                       {"Magenta", "magenta"},
                                       {"Yellow", "yellow"},
                                       {"Black", "black"}}) {
        const bool prints = from.flag("_Print" + theirs, true);
        to.set(ours, prints);
        if (!prints) continue;
        // Without a positive exponent, the ink is solid.
        const float exponent = from.number("_" + theirs + "Exponent", 1);
        Numbers offset = from.pair("_" + theirs + "Offset", 0);
        for (float& pixels : offset) pixels = 0 - pixels;
        to.set(ours + "_scale", 1 / from.number("_" + theirs + "DotSize", 1))
            .set(ours + "_bias", exponent > 0 ? from.number("_" + theirs + "Bias", 0) : 1)
            .set(ours + "_gamma", exponent > 0 ? exponent : 1)
            .set(ours + "_offset", offset);
    }
}

void edge_detect(const Source& from, Target& to) {
    const bool has_normals = from.integer("_EdgeMode", 1) == 1;
    to.add("edge_detect")
        .set("color", from.rgb("_EdgeColor", 0))
        .set("softness", 0)
        .set("depth", "metres")
        .set("depth_threshold", from.number("_DepthThreshold", 0.1f) * far_plane)
        .set("normals", has_normals)
        .set("opacity", from.number("_Alpha", 1));
    if (has_normals) to.set("normal_threshold", from.number("_NormalThreshold", 3));
    if (const float falloff = from.number("_EdgeFalloff", 0); falloff > 0 && from.flag("_UseFogFalloff", true))
        to.set("fade_distance", 1 / falloff).set("fade_start", from.number("_Offset", 0));
    if (const auto cutoff = static_cast<float>(from.integer("_DepthCutoff", 0)); cutoff > 0 && cutoff < far_plane)
        to.set("depth_range", Numbers{0, cutoff});
}

void ascii_edges(const Source& from, Target& to) {
    constexpr float cell = 8;
    // The original cuts its Gaussians off at KernelSize, which leaves them no wider than a box of that size.
    const float widest = (static_cast<float>(from.integer("_KernelSize", 2)) + 0.5f) / std::numbers::sqrt3_v<float>;
    const auto in_cells = [&](float sigma) { return sigma * widest / std::hypot(sigma, widest, 1e-6f) / cell * 1.15f; };
    const float sigma = from.number("_Sigma", 2);
    // The original counts pixels, of which a line across a cell has two to four in each row.
    to.set("edge_length", static_cast<float>(from.integer("_EdgeThreshold", 8)) / (2.7f * cell))
        .set("line_blurs", Numbers{in_cells(sigma), in_cells(sigma * from.number("_SigmaScale", 1.6f))})
        .set("line_balance", from.number("_Tau", 1))
        .set("line_threshold", from.number("_Threshold", 0.005f));
    if (from.flag("_UseDepth", true))
        to.set("depth", "metres").set("depth_threshold", from.number("_DepthThreshold", 0.1f) * far_plane);
    if (from.flag("_UseNormals", true))
        to.set("normals", true).set("normal_threshold", from.number("_NormalThreshold", 0.1f) / 2);
    if (const float cutoff = from.number("_DepthCutoff", 0); cutoff > 0 && cutoff < far_plane)
        to.set("edge_distance", cutoff);
}

void ascii(const Source& from, Target& to) {
    const float scale = std::max(from.number("_Zoom", 1), 1e-3f);
    const Numbers offset = from.pair("_Offset", 0);
    to.add("ascii")
        .set("magnification", 1 / scale)
        .set("center", Numbers{0.5f - scale * offset[0], 0.5f + scale * offset[1]})
        .set("color", from.rgb("_ASCIIColor", 1))
        .set("background", from.rgb("_BackgroundColor", 0))
        .set("picture_color", from.number("_BlendWithBase", 0))
        .set("fill", from.flag("_Fill", true))
        .set("gain", from.number("_Exposure", 1))
        .set("gamma", from.number("_Attenuation", 1))
        // The original gives two of its ten bands to the blank, and only full white to the block.
        .set("bias", -0.099f)
        .set("invert", from.flag("_InvertLuminance", false))
        .set("edges", from.flag("_Edges", true));
    if (from.flag("_Edges", true)) ascii_edges(from, to);
    if (const float falloff = from.number("_DepthFalloff", 0); falloff > 0)
        to.set("fade_distance", 200 / falloff).set("fade_start", from.number("_DepthOffset", 0));
    if (from.flag("_ViewDog", false) || from.flag("_ViewUncompressed", false) || from.flag("_ViewEdges", false))
        to.note("ASCII's debug views are left out");
}

}  // namespace

std::vector<Technique> print_techniques() {
    return {
        {"AcerolaFX_Dither.fx", "AFX_Dither", dither},
        {"AcerolaFX_PaletteSwap.fx", "AFX_PaletteSwap", palette_swap},
        {"AcerolaFX_Downscaler.fx", "AFX_Downscaler", downscaler},
        {"AcerolaFX_CRT.fx", "AFX_CRT", crt},
        {"AcerolaFX_Halftone.fx", "AFX_Halftone", halftone},
        {"AcerolaFX_EdgeDetect.fx", "AFX_EdgeDetect", edge_detect},
        {"AcerolaFX_ASCII.fx", "AFX_ASCII", ascii},
    };
}

}  // namespace gloam::reshade
