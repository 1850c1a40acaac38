#include "bake/edges.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace gloam::bake {
namespace {

constexpr float crease_cosine = 0.94f;  ///< 20 degrees
constexpr int most_at_one_edge = 8;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

}  // namespace

Edges::Edges(const World& world) : twins_(3 * world.triangle_count(), -1), is_reversed_(twins_.size()) {
    // Positions are compared on a grid a little coarser than floats are at the level's rim.
    const glm::vec3 far = glm::max(glm::abs(world.bounds().low), glm::abs(world.bounds().high));
    const float per_cell = std::exp2(20 - std::ceil(std::log2(std::max({far.x, far.y, far.z, 1e-6f}))));
    const auto key_of = [&](glm::vec3 position) {
        std::uint64_t key = 1;
        for (int axis = 0; axis < 3; ++axis) key = mixed(key, std::llround(position[axis] * per_cell));
        return key;
    };
    std::vector<std::pair<std::uint64_t, int>> keyed;
    for (int triangle = 0; triangle < world.triangle_count(); ++triangle) {
        if (world.triangle(triangle).area == 0 || world.surface(triangle).light != nullptr) continue;
        const Corners& corners = world.corners(triangle);
        const std::array keys{key_of(corners[0]), key_of(corners[1]), key_of(corners[2])};
        for (int i = 0; i < 3; ++i) {
            const auto [low, high] = std::minmax(keys[i], keys[(i + 1) % 3]);
            is_reversed_[3 * triangle + i] = keys[i] != low;
            if (low != high) keyed.emplace_back(mixed(mixed(0, low), high), 3 * triangle + i);
        }
    }
    std::ranges::sort(keyed);

    const auto join_smoothly = [&](int a, int b) {
        const auto winds_back = [&](int edge) { return is_reversed_[edge] != world.surface(edge / 3).is_mirrored; };
        if (twins_[a] >= 0 || twins_[b] >= 0 || winds_back(a) == winds_back(b)) return false;
        const Corners ours = world.normals(a / 3);
        const Corners theirs = world.normals(b / 3);
        return glm::dot(ours[ends(a)[0]], theirs[ends(b)[0]]) > crease_cosine &&
               glm::dot(ours[ends(a)[1]], theirs[ends(b)[1]]) > crease_cosine;
    };
    for (std::size_t i = 0; i < keyed.size(); ++i) {
        const auto [key, edge] = keyed[i];
        for (std::size_t j = i + 1; j < std::min(keyed.size(), i + most_at_one_edge) && keyed[j].first == key; ++j) {
            if (!join_smoothly(edge, keyed[j].second)) continue;
            twins_[edge] = keyed[j].second;
            twins_[keyed[j].second] = edge;
        }
    }
}

}  // namespace gloam::bake
