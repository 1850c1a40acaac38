#include "bake/atlas.hpp"

#include <bit>

#include "bake/packing.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"

namespace gloam::bake {
namespace {

constexpr int longest_side = max_image_side / 2;
constexpr float wanted_fill = 0.62f;

// What a level gets if it does not say.
constexpr double usual_texels_per_metre = 12;
constexpr double fewest_usual_texels = 1 << 16;
constexpr double most_usual_texels = 1 << 18;
constexpr double fewest_texels_of_a_model = 400;
constexpr double spare_texels = 1 << 20;  ///< for models with so many charts that gutters would take the atlas

/// What a placement asks for.
struct Plan {
    double area = 0;
    double texels = 0;
    double most_texels = 0;
};

std::vector<Plan> plan_texels(const World& world) {
    const Scene& scene = world.scene();
    std::vector<Plan> plans(scene.placements.size());
    // A vast ground must leave some texels for what stands on it.
    const auto claim_of = [](const Plan& plan) { return std::cbrt(plan.area * plan.area); };
    double area = 0;
    double claims = 0;
    double triangles = 0;
    for (int i = 0; i < std::ssize(plans); ++i) {
        const TriangleRange range = world.triangles_of(i);
        for (int t = range.first; range.contains(t); ++t) plans[i].area += world.triangle(t).area;
        area += plans[i].area;
        claims += claim_of(plans[i]);
        triangles += range.count;
    }
    const double usual = std::clamp(area * std::pow(usual_texels_per_metre, 2), fewest_usual_texels, most_usual_texels);
    double total = 0;
    double in_masks = 0;
    for (int i = 0; i < std::ssize(plans); ++i) {
        Plan& plan = plans[i];
        if (plan.area == 0) continue;
        const BakeRole& role = scene.placements[i].bake;
        if (role.lightmap_resolution > 0) {
            plan.texels = std::pow(role.lightmap_resolution, 2);
        } else if (scene.bake.texels_per_metre > 0) {
            plan.texels = std::max(plan.area * std::pow(scene.bake.texels_per_metre, 2), 1.0);
        } else {
            plan.texels = std::max(usual * claim_of(plan) / claims, fewest_texels_of_a_model);
            plan.most_texels = plan.texels + spare_texels * world.triangles_of(i).count / triangles;
        }
        total += plan.texels;
        in_masks += std::pow(role.shadow_resolution, 2);
    }
    if (total > max_texels || in_masks > 4 * max_texels) {
        fail(
            "the lightmaps would have {:.0f} million texels and the shadow masks {:.0f}, but may have {} and {}; lower "
            "'texels_per_metre' or the models' resolutions",
            total / 1e6, std::max(in_masks, 4 * total) / 1e6, max_texels / 1000000, 4 * max_texels / 1000000);
    }
    return plans;
}

float fill_of(std::span<const Corners2> triangles) {
    double sum = 0;
    for (const Corners2& corners : triangles) sum += area_of(corners);
    return static_cast<float>(sum);
}

/// Takes the second UV set as it is, if the whole model shares one square without overlap.
bool take_second_uv(const World& world, std::span<const Chart> charts, Atlas& atlas) {
    if (!std::ranges::all_of(charts, &Chart::is_from_uv)) return false;
    for (const Chart& chart : charts) {
        for (const int triangle : chart.triangles) {
            const Corners2 corners = second_uv(world, triangle);
            const auto is_inside = [](glm::vec2 uv) { return glm::clamp(uv, -0.001f, 1.001f) == uv; };
            if (!std::ranges::all_of(corners, is_inside)) return false;
            atlas.corners[triangle - atlas.triangles.first] = corners;
        }
    }
    return !overlap(atlas.corners, glm::vec2(1));
}

/// False if the charts do not fit a square of side `limit`.
bool pack_charts(std::span<const Chart> charts, float texels_per_metre, int gutter, int limit, Atlas& atlas) {
    const Packer packer(charts, texels_per_metre, gutter);
    const Packer::Packing packing = packer.pack(limit);
    if (packing.places.empty()) return false;
    atlas.size = packing.size;
    for (int c = 0; c < std::ssize(charts); ++c) {
        for (std::size_t i = 0; i < charts[c].triangles.size(); ++i) {
            atlas.corners[charts[c].triangles[i] - atlas.triangles.first] =
                scaled(packer.placed(c, charts[c].corners[i], packing.places[c]), 1.0f / to_vec2(packing.size));
        }
    }
    return true;
}

/// Finds the highest density that fits, and stretches the result over the square.
void pack_square(std::span<const Chart> charts, const Plan& plan, int side, const BakeControl& control, Atlas& atlas) {
    float fits = 0;
    auto too_dense = static_cast<float>(1.2 * side / std::sqrt(plan.area));
    if (!pack_charts(charts, fits, 2, side, atlas)) {
        fail("its {} charts do not fit a 'lightmap_resolution' of {}; try {:.0f}", charts.size(), side,
             16 * std::sqrt(charts.size()));
    }
    for (int step = 0; step < 7; ++step) {
        control.throw_if_stopped();
        const float density = (fits + too_dense) / 2;
        (pack_charts(charts, density, 2, side, atlas) ? fits : too_dense) = density;
    }
    atlas.size = {side, side};
}

void pack_freely(std::span<const Chart> charts, const Plan& plan, int gutter, const BakeControl& control,
                 Atlas& atlas) {
    constexpr double growth = 1.6;
    for (double texels = plan.texels;; texels *= growth) {
        control.throw_if_stopped();
        if (!pack_charts(charts, std::sqrt(texels / plan.area), gutter, longest_side, atlas)) {
            fail("its {} charts do not fit {} texels on a side; split the model", charts.size(), longest_side);
        }
        if (fill_of(atlas.corners) >= wanted_fill || texels * growth > plan.most_texels) return;
    }
}

Atlas make_atlas(const World& world, const Edges& edges, int placement, const Plan& plan, const BakeControl& control,
                 std::string& note) {
    const BakeRole& role = world.scene().placements[placement].bake;
    const TriangleRange range = world.triangles_of(placement);
    const std::vector<Chart> charts = make_charts(world, edges, range);
    Atlas atlas{range, std::vector<Corners2>(range.count), std::vector<int>(range.count, -1)};
    for (int c = 0; c < std::ssize(charts); ++c) {
        for (const int triangle : charts[c].triangles) atlas.charts[triangle - range.first] = c;
        if (!charts[c].is_from_uv && world.surface(charts[c].triangles[0]).mesh->has_second_uv) {
            note = "some of its second UV set overlaps itself or has no area, and was unwrapped anew";
        }
    }
    if (take_second_uv(world, charts, atlas)) {
        constexpr double texels_of_a_chart = 256;
        const double texels = std::max(plan.texels, std::min(plan.most_texels, texels_of_a_chart * charts.size()));
        const int side =
            std::clamp<double>(std::sqrt(texels / std::max(fill_of(atlas.corners), 0.25f)), 4, longest_side);
        atlas.size = role.lightmap_resolution > 0 ? Extent{role.lightmap_resolution, role.lightmap_resolution}
                                                  : Extent{side, side};
    } else if (role.lightmap_resolution > 0) {
        pack_square(charts, plan, role.lightmap_resolution, control, atlas);
    } else {
        pack_freely(charts, plan, role.shadow_resolution > 0 ? 2 : 1, control, atlas);
    }
    atlas.mask_size = role.shadow_resolution > 0 ? Extent{role.shadow_resolution, role.shadow_resolution}
                                                 : Extent{2 * atlas.size.width, 2 * atlas.size.height};
    return atlas;
}

Atlas turned_over(const World& world, Atlas atlas, TriangleRange back) {
    if (back.count == 0 || atlas.triangles.count == 0) return {};
    atlas.triangles = back;
    for (int i = 0; i < back.count; ++i) {
        if (world.triangle(back.first + i).area == 0) atlas.charts[i] = -1;
    }
    return atlas;
}

}  // namespace

std::vector<Atlas> make_atlases(const World& world, const Edges& edges, const BakeControl& control,
                                std::vector<std::string>& notes) {
    const std::vector<Plan> plans = plan_texels(world);
    std::vector<Atlas> atlases(world.sheet_count());
    std::vector<std::string> remarks(plans.size());
    const auto about = [&](std::size_t i, std::string_view text) {
        return fmt::format("the model '{}': {}", world.scene().placements[i].name, text);
    };
    parallel_for(plans.size(), [&](int i) {
        control.throw_if_stopped();
        try {
            if (plans[i].area > 0) atlases[i] = make_atlas(world, edges, i, plans[i], control, remarks[i]);
            atlases[world.back_of(i)] = turned_over(world, atlases[i], world.triangles_of(world.back_of(i)));
        } catch (const Error& error) {
            throw Error(about(i, error.what()));
        }
    });
    for (std::size_t i = 0; i < plans.size(); ++i) {
        if (remarks[i].empty() || std::ranges::contains(notes, about(i, remarks[i]))) continue;
        notes.push_back(about(i, remarks[i]));
    }
    return atlases;
}

}  // namespace gloam::bake
