// The lobe is summed over a quadtree of the sky, whose cells grow with their distance from it (Barnes and Hut 1986).
// Unlike sampling, that sees every lamp from every texel, so it has no noise.
#include "lighting/prefilter.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "base/wide_vectors.hpp"
#include "color/transfer.hpp"

namespace gloam {
namespace {

constexpr int tile_side = 8;
constexpr int tile_area = tile_side * tile_side;
constexpr float opening_ratio = 0.4f;  ///< the most that a cell's width may be of its distance

struct Cell {
    glm::vec3 flux{0};  ///< cd/m^2 times steradians
    float solid_angle = 0;
    glm::vec3 center{0};  ///< of its light, so that a lamp stays where it is
    float weight = 0;     ///< what `center` counts for in its parent's
};

/// Level k has faces of 2^k cells.
class SkyTree {
public:
    explicit SkyTree(const Cube& sky) : levels_(std::bit_width(static_cast<unsigned>(sky.side)) - 1) {
        merge(std::ssize(levels_) - 1, [&](int x, int row) {
            const glm::vec3 value = sky.texels[row * sky.side + x];
            const float angle = sky.solid_angle(x, row);
            return Cell{value * angle, angle, sky.point(x, row).direction(), (luminance(value) + 1e-12f) * angle};
        });
        for (int level = static_cast<int>(levels_.size()) - 2; level >= 0; --level) {
            merge(level, [&](int x, int row) { return cell(level + 1, x, row); });
        }
    }

    /// The cells that stand for the sky in lobes whose axes are within `reach` (a chord) of `axis`.
    std::vector<Cell> cells_for(glm::vec3 axis, float reach, float alpha) const {
        std::vector<Cell> cells;
        cells.reserve(1024);
        const float widest = 0.12f / alpha;  // wide lobes still have weight where the horizon cuts them
        const auto visit = [&](const auto& self, int level, int x, int row) -> void {
            const Cell& here = cell(level, x, row);
            const float width = std::sqrt(here.solid_angle);
            const float distance = glm::distance(here.center, axis) - reach;
            if (distance - 1.5f * width > std::numbers::sqrt2_v<float>) return;
            if (level + 1 == std::ssize(levels_) ||
                width <= std::min(opening_ratio * std::max(distance, 1.2f * alpha), widest)) {
                return cells.push_back(here);
            }
            for (int i = 0; i < 4; ++i) self(self, level + 1, 2 * x + i % 2, 2 * row + i / 2);
        };
        for (int face = 0; face < 6; ++face) visit(visit, 0, 0, face);
        return cells;
    }

private:
    const Cell& cell(int level, int x, int row) const { return levels_[level][(row << level) + x]; }

    void merge(int level, const auto& child_at) {
        const int side = 1 << level;
        levels_[level].resize(6 * side * side);
        const auto merge_row = [&](int row) {
            for (int x = 0; x < side; ++x) {
                Cell sum;
                for (int i = 0; i < 4; ++i) {
                    const Cell child = child_at(2 * x + i % 2, 2 * row + i / 2);
                    sum = {sum.flux + child.flux, sum.solid_angle + child.solid_angle,
                           sum.center + child.center * child.weight, sum.weight + child.weight};
                }
                sum.center = glm::normalize(sum.center / sum.weight);
                levels_[level][row * side + x] = sum;
            }
        };
        parallel_for(6, [&](int face) {
            for (int y = 0; y < side; ++y) merge_row(face * side + y);
        });
    }

    std::vector<std::vector<Cell>> levels_;
};

/// Neighbouring texels, laid out so that the compiler takes several at once.
struct Tile {
    using Lanes = std::array<float, tile_area>;
    Lanes x{}, y{}, z{};
    Lanes red{}, green{}, blue{}, weight{};
};

GLOAM_WIDE_VECTORS void add_cells(Tile& tile, std::span<const Cell> cells, float alpha) {
    // With the view along the normal, the half vector's squared cosine is (1 + cosine) / 2.
    const float slope = (alpha * alpha - 1) / 2;
    const float start = (alpha * alpha + 1) / 2;
    for (const Cell cell : cells) {
        for (int i = 0; i < tile_area; ++i) {
            const float cosine = tile.x[i] * cell.center.x + tile.y[i] * cell.center.y + tile.z[i] * cell.center.z;
            const float root = start + slope * cosine;
            const float lobe = (cosine + std::abs(cosine)) / (root * root);
            tile.red[i] += lobe * cell.flux.r;
            tile.green[i] += lobe * cell.flux.g;
            tile.blue[i] += lobe * cell.flux.b;
            tile.weight[i] += lobe * cell.solid_angle;
        }
    }
}

Cube filtered(const SkyTree& tree, int side, float alpha) {
    Cube result(side);
    const int span = std::min(side, tile_side);
    const int across = side / span;
    parallel_for(6 * across * across, [&](int index) {
        const int left = index % across * span;
        const int top = index / across * span;
        const glm::vec3 axis = result.point(left, top, glm::vec2(span / 2.0f)).direction();
        Tile tile;
        float reach = 0;
        for (int i = 0; i < span * span; ++i) {
            const glm::vec3 normal = result.point(left + i % span, top + i / span).direction();
            tile.x[i] = normal.x;
            tile.y[i] = normal.y;
            tile.z[i] = normal.z;
            reach = std::max(reach, glm::distance(normal, axis));
        }
        add_cells(tile, tree.cells_for(axis, reach, alpha), alpha);
        for (int i = 0; i < span * span; ++i) {
            result.texels[(top + i / span) * side + left + i % span] =
                glm::vec3(tile.red[i], tile.green[i], tile.blue[i]) / tile.weight[i];
        }
    });
    return result;
}

}  // namespace

std::vector<Cube> prefiltered(Cube sky) {
    const SkyTree tree(sky);
    const int side = sky.side;
    const int count = std::max(4, std::countr_zero(static_cast<unsigned>(side)) - 2);  // down to faces of 8
    std::vector<Cube> levels;
    levels.push_back(std::move(sky));
    for (int level = 1; level < count; ++level) {
        const float roughness = static_cast<float>(level) / (count - 1);
        levels.push_back(filtered(tree, side >> level, roughness * roughness));
    }
    return levels;
}

}  // namespace gloam
