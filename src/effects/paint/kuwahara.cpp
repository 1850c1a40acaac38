#include <array>
#include <numbers>
#include <numeric>

#include "effects/edge_flow.hpp"

namespace gloam::effects {
namespace {

constexpr int sectors = 8;
constexpr int max_rings = 14;
constexpr float sector_step = 2 * std::numbers::pi_v<float> / sectors;

using Shares = std::array<float, sectors>;

/// How a point of the unit disc is shared among the sectors: the polynomial weights of Kyprianidis, Semmo, Kang and
/// Döllner, "Anisotropic Kuwahara Filtering with Polynomial Weighting Functions" (2010), on a disc of radius 1/2.
Shares overlapping_shares(const Effect& effect, float distance, float angle) {
    const float overlap = effect.number("overlap");
    const float width = effect.number("sector_width") * std::numbers::pi_v<float> / 360;
    const float narrowing = (overlap + std::cos(width)) / std::pow(std::sin(width), 2.0f);
    Shares shares{};
    for (int k = 0; k < sectors; ++k) {
        const float along = distance / 2 * std::cos(angle - k * sector_step);
        const float across = distance / 2 * std::sin(angle - k * sector_step);
        shares.at(k) = std::pow(std::max(along + overlap - narrowing * across * across, 0.0f), 2.0f);
    }
    const float total = std::accumulate(shares.begin(), shares.end(), 1e-20f);
    for (float& share : shares) share *= std::exp(-3.125f / 4 * distance * distance) / total;
    return shares;
}

/// The plain wedges of Papari, Petkov and Campisi, "Artistic Edge and Corner Enhancing Smoothing" (2007), for a point
/// within the first, times the length of its ring.
Shares wedge_shares(float distance) {
    return {distance * std::exp(-3.125f * distance * distance)};
}

/// Lays rings of eight samples over the disc. Every ring looks the same from
/// each sector, so it is described by its first sample and by that sample's share in each sector.
void set_rings(Stage& stage, const Effect& effect, float radius) {
    const int count = std::clamp(static_cast<int>(std::lround(radius)) - 1, 2, max_rings);
    const bool overlaps = effect.text("method") == "anisotropic";
    std::vector<glm::vec4> starts(max_rings);
    std::vector<glm::vec4> even(max_rings);
    std::vector<glm::vec4> odd(max_rings);
    // Sectors that do not overlap leave out the pixel itself, so that lone specks vanish.
    const float center = overlaps ? 1.0f / sectors : 0;
    float total = center + 1e-20f;
    for (int ring = 0; ring < count; ++ring) {
        // Wedges fade out quickly, so their rings are evenly spaced. The others have equal areas.
        const float distance = overlaps ? std::sqrt((sectors * (ring + 0.5f) + 1) / (sectors * count + 1))
                                        : (ring + 1.0f) / (count + 0.5f);
        // Each ring is turned into the gaps of those before it.
        const float angle = sector_step * std::remainder(ring * std::numbers::phi_v<float>, 1.0f);
        const Shares shares = overlaps ? overlapping_shares(effect, distance, angle) : wedge_shares(distance);
        starts[ring] = distance * glm::vec4(std::cos(angle), std::sin(angle), std::cos(angle + sector_step),
                                            std::sin(angle + sector_step));
        for (int k = 0; k < sectors / 2; ++k) {
            even[ring][k] = (shares.at(k) + shares.at(k + sectors / 2)) / 2;
            odd[ring][k] = (shares.at(k) - shares.at(k + sectors / 2)) / 2;
            total += 2 * even[ring][k];
        }
    }
    for (glm::vec4& weights : even) weights /= total;
    for (glm::vec4& weights : odd) weights /= total;
    stage.uniform("ring_count", count)
        .uniform("starts", starts)
        .uniform("even", even)
        .uniform("odd", odd)
        .uniform("center_weight", center / total);
}

void build(Builder& builder, const Effect& effect) {
    const bool by_depth = effect.is_set("near_radius") && builder.has_depth_for("its smaller brush nearby");
    const ImageId picture = builder.picture();
    const ImageId applies = builder.sky_mask(effect.flag("include_sky"));
    const ImageId radius = builder.add(
        by_depth ? Stage(effect, "radius_by_depth").read("depth", builder.depth()).precision(Precision::Full)
                 : Stage(effect, "fixed_radius").precision(Precision::Full));

    if (effect.text("method") == "basic") {
        const ImageId rows = builder.add(Stage(effect, "rows").filtered("color", picture, 5).read("radius", radius));
        const ImageId squares = builder.add(Stage(effect, "squares").filtered("rows", rows, 5).read("radius", radius));
        builder.apply(Stage(effect, "calmest_square")
                          .filtered("squares", squares, 4)
                          .read("radius", radius)
                          .read("applies", applies));
        return;
    }

    const bool follows_edges = effect.text("method") == "anisotropic";
    Stage stage(effect, "kuwahara");
    stage.filtered("color", picture, 33)
        .read("radius", radius)
        .read("applies", applies)
        .choose("brush", follows_edges ? "along_edges" : "round")
        .cost(1000);
    if (follows_edges) stage.filtered("flow", edge_flow(builder, picture, effect.number("flow_blur")));
    set_rings(stage, effect,
              std::midpoint(effect.number("radius"), effect.number(by_depth ? "near_radius" : "radius")));
    builder.apply(stage);
}

}  // namespace

EffectType kuwahara() {
    return {
        .purpose = "Flattens detail into strokes of paint, and keeps edges crisp.",
        .signal = Signal::Encoded,
        .depth = DepthUse::Sometimes,
        .parameters =
            {
                choice("method", {"anisotropic", "generalized", "basic"},
                       "The brush: one that follows edges, a round one, or a square one that leaves blocks."),
                number("radius", 6, "px", {1, 15}, {0, 32}, "The size of the brush."),
                number("sharpness", 8, "", {1, 18}, {0, 32},
                       "How strongly the calmest side of the brush wins. 0 is a blur. `basic` always takes that side."),
                number("tolerance", 0.03f, "", {0.01f, 0.2f}, {0.001f, 10},
                       "Colours that vary less than this count as flat, and are blurred."),
                number("stretch", 1, "", {0, 4}, {0, 100},
                       "How much the brush narrows along a clear edge, and lengthens, up to twice its size."),
                flow_blur_parameter(),
                number("overlap", 0.3f, "", {0.1f, 1}, {0.01f, 4},
                       "How far each of the `anisotropic` brush's eight sectors reaches back over its centre."),
                number("sector_width", 66, "degrees", {45, 120}, {1, 240},
                       "The angle that such a sector spans. More is softer."),
                number("near_radius", 3, "px", {1, 15}, {0, 32},
                       "The size of the brush at the camera; it grows to `radius` with distance. That needs depth.")
                    .optional(),
                number("far_distance", 60, "m", {1, 1000}, {0.01f, 1e7f}, "Where the brush reaches `radius`."),
                number("depth_curve", 1, "", {0.2f, 5}, {0.001f, 100}, "Below 1 the brush grows early; above, late."),
                flag("include_sky", true, "Off, the sky stays as it is. That needs depth."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
