#include "bake/charts.hpp"

#include <glm/mat2x2.hpp>

#include <numeric>

#include "bake/sampler.hpp"

namespace gloam::bake {
namespace {

constexpr float steepest = 0.5f;         ///< the cosine between a triangle's normal and its chart's
constexpr float steepest_notch = 0.15f;  ///< the same for one that makes the chart's outline shorter
constexpr float least_solidity = 0.4f;   ///< the share of its rectangle that a chart covers; rings pack badly
constexpr std::size_t few_triangles = 4;

float covered_area(const Chart& chart) {
    return std::transform_reduce(chart.corners.begin(), chart.corners.end(), 0.0f, std::plus(),
                                 [](const Corners2& corners) { return bake::area_of(corners); });
}

/// Turns the chart so that its rectangle is small, and moves that to the origin.
void square_up(Chart& chart) {
    constexpr int turns = 12;
    std::vector<glm::vec2> axes;
    axes.reserve(3 + turns);
    const Corners2& first = chart.corners.front();
    for (int i = 0; i < 3; ++i) axes.push_back(glm::normalize(first[(i + 1) % 3] - first[i]));
    for (int i = 0; i < turns; ++i) axes.emplace_back(std::cos(pi / 2 * i / turns), std::sin(pi / 2 * i / turns));

    glm::mat2 best(1);
    glm::vec2 origin(0);
    float least = std::numeric_limits<float>::infinity();
    for (const glm::vec2 axis : axes) {
        if (!(glm::length(axis) < 2)) continue;
        const glm::mat2 turn(axis.x, -axis.y, axis.y, axis.x);
        Box box;
        for (const Corners2& corners : chart.corners) {
            for (const glm::vec2 corner : corners) box.add({turn * corner, 0});
        }
        const glm::vec2 size = box.high - box.low;
        if (size.x * size.y >= least * 0.999f) continue;
        least = size.x * size.y;
        best = turn;
        origin = box.low;
        chart.size = glm::max(size, 1e-12f);
    }
    for (Corners2& corners : chart.corners) {
        for (glm::vec2& corner : corners) corner = best * corner - origin;
    }
}

class Cutter {
public:
    Cutter(const World& world, const Edges& edges, TriangleRange range)
        : world_(world), edges_(edges), range_(range), owners_(range.count, -1), has_failed_(range.count) {}

    std::vector<Chart> cut() {
        std::vector<int> seeds(range_.count);
        std::ranges::iota(seeds, range_.first);
        std::erase_if(seeds, [&](int triangle) { return world_.triangle(triangle).area == 0; });
        std::ranges::stable_sort(seeds, std::greater(), [&](int triangle) { return world_.triangle(triangle).area; });
        for (const int seed : seeds) {
            if (owner(seed) < 0 && may_use_uv(seed)) add_island(seed);
        }
        for (const int seed : seeds) {
            if (owner(seed) < 0) add_patch(seed);
        }
        return std::move(charts_);
    }

private:
    int& owner(int triangle) { return owners_[triangle - range_.first]; }

    bool may_use_uv(int triangle) const {
        return world_.surface(triangle).mesh->has_second_uv && !has_failed_[triangle - range_.first];
    }

    /// The free triangles that can be reached from `seed` over edges that `crosses` allows, the nearest first.
    std::vector<int> flood(int seed, const auto& crosses) {
        std::vector<int> found{seed};
        owner(seed) = static_cast<int>(charts_.size());
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (int edge = 3 * found[next]; edge < 3 * found[next] + 3; ++edge) {
                const int twin = edges_.twin(edge);
                if (twin < 0 || !range_.contains(twin / 3) || owner(twin / 3) >= 0 || !crosses(edge, twin)) continue;
                owner(twin / 3) = owner(seed);
                found.push_back(twin / 3);
            }
        }
        return found;
    }

    void add_island(int seed) {
        Chart chart{.is_from_uv = true};
        chart.triangles = flood(seed, [&](int edge, int twin) {
            const Corners2 ours = second_uv(world_, edge / 3);
            const Corners2 theirs = second_uv(world_, twin / 3);
            return may_use_uv(twin / 3) && ours[edges_.ends(edge)[0]] == theirs[edges_.ends(twin)[0]] &&
                   ours[edges_.ends(edge)[1]] == theirs[edges_.ends(twin)[1]];
        });
        float true_area = 0;
        for (const int triangle : chart.triangles) {
            chart.corners.push_back(second_uv(world_, triangle));
            true_area += world_.triangle(triangle).area;
        }
        if (const float uv_area = covered_area(chart); std::isnormal(uv_area)) {
            for (Corners2& corners : chart.corners)
                corners = scaled(corners, glm::vec2(std::sqrt(true_area / uv_area)));
            square_up(chart);
            if (!overlap(chart.corners, chart.size)) return charts_.push_back(std::move(chart));
        }
        for (const int triangle : chart.triangles) {
            owner(triangle) = -1;
            has_failed_[triangle - range_.first] = true;
        }
    }

    int neighbours_in(int chart, int triangle) {
        int count = 0;
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const int twin = edges_.twin(edge);
            count += twin >= 0 && range_.contains(twin / 3) && owner(twin / 3) == chart;
        }
        return count;
    }

    void add_patch(int seed) {
        const glm::vec3 axis = world_.triangle(seed).normal;
        Chart chart;
        chart.triangles = flood(seed, [&](int, int twin) {
            const float cosine = glm::dot(world_.triangle(twin / 3).normal, axis);
            return cosine > steepest || (cosine > steepest_notch && neighbours_in(owner(seed), twin / 3) > 1);
        });
        const glm::vec3 right = around(axis, 0, 0);
        const glm::vec3 up = glm::cross(axis, right);
        while (true) {
            chart.corners.clear();
            for (const int triangle : chart.triangles) {
                Corners2& flat = chart.corners.emplace_back();
                for (int c = 0; c < 3; ++c) {
                    const glm::vec3 offset = world_.corners(triangle)[c] - world_.corners(seed)[0];
                    flat[c] = {glm::dot(offset, right), glm::dot(offset, up)};
                }
            }
            square_up(chart);
            const bool is_solid = chart.triangles.size() <= few_triangles ||
                                  covered_area(chart) >= least_solidity * chart.size.x * chart.size.y;
            if (is_solid && !overlap(chart.corners, chart.size)) break;
            // A spiral or a ring gives back its far end.
            const std::size_t kept = chart.triangles.size() * 2 / 3;
            for (const int triangle : std::span(chart.triangles).subspan(kept)) owner(triangle) = -1;
            chart.triangles.resize(kept);
        }
        charts_.push_back(std::move(chart));
    }

    const World& world_;
    const Edges& edges_;
    TriangleRange range_;
    std::vector<int> owners_;
    std::vector<bool> has_failed_;  ///< its island of the second UV set cannot serve
    std::vector<Chart> charts_;
};

}  // namespace

std::vector<Chart> make_charts(const World& world, const Edges& edges, TriangleRange range) {
    return Cutter(world, edges, range).cut();
}

Corners2 second_uv(const World& world, int triangle) {
    return {world.vertex(triangle, 0).uv[1], world.vertex(triangle, 1).uv[1], world.vertex(triangle, 2).uv[1]};
}

bool overlap(std::span<const Corners2> triangles, glm::vec2 size) {
    if (triangles.size() < 2) return false;
    const int side = std::clamp(static_cast<int>(8 * std::sqrt(triangles.size())), 16, 2048);
    std::vector<bool> is_covered(side * side);
    bool found = false;
    for (const Corners2& corners : triangles) {
        for_each_cell(scaled(corners, static_cast<float>(side) / size), 0, {side, side}, [&](int x, int y) {
            found = found || is_covered[y * side + x];
            is_covered[y * side + x] = true;
        });
        if (found) break;
    }
    return found;
}

}  // namespace gloam::bake
