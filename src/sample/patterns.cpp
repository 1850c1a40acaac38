#include "sample/patterns.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <cstdint>

#include "base/parallel.hpp"
#include "color/transfer.hpp"

namespace gloam::sample {
namespace {

using glm::ivec2;
using glm::vec2;
using glm::vec3;

constexpr int side = 512;

/// A repeatable number from 0 to 1 for each cell.
float hash(ivec2 cell) {
    std::uint32_t bits = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0xc2b2ae3du;
    return ((bits ^ bits >> 13) & 0xffff) / 65535.0f;
}

/// Fractal value noise around 0, which repeats with `uv`.
float noise(vec2 uv, ivec2 cells, int octaves) {
    float sum = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, weight *= 0.6f) {
        const ivec2 cell = uv * vec2(cells);
        const vec2 blend = glm::smoothstep(0.0f, 1.0f, uv * vec2(cells) - vec2(cell));
        const auto at = [&](int x, int y) { return hash((cell + ivec2(x, y)) % cells + 131 * octave); };
        sum += weight *
               (glm::mix(glm::mix(at(0, 0), at(1, 0), blend.x), glm::mix(at(0, 1), at(1, 1), blend.x), blend.y) - 0.5f);
    }
    return sum;
}

struct Point {
    vec3 color{1};
    float height = 0;  ///< metres
};

/// Blocks of varied tint between sunken joints, with every other row shifted by half a block.
Point blocks(Point ground, vec2 uv, ivec2 count) {
    vec2 grid = uv * vec2(count);
    grid.x += 0.5f * std::floor(grid.y);
    const ivec2 cell = ivec2(grid) % count;
    const vec2 to_joint = (0.5f - glm::abs(glm::fract(grid) - 0.5f)) * pattern_period / vec2(count);
    const float face = glm::smoothstep(0.003f, 0.016f, std::min(to_joint.x, to_joint.y));
    const vec3 tint =
        glm::mix(vec3(0.88f, 0.94f, 1), vec3(1, 0.92f, 0.84f), hash(cell + 99)) * (0.72f + 0.28f * hash(cell));
    return {ground.color * tint * (0.35f + 0.65f * face), ground.height + 0.005f * face};
}

Point point_of(Pattern pattern, vec2 uv) {
    if (pattern == Pattern::Ripples) return {.height = 0.006f * noise(uv, {5, 10}, 2)};
    const float wear =
        noise(uv, pattern == Pattern::Planks ? ivec2(3, 36) : ivec2(8), pattern == Pattern::Planks ? 3 : 5);
    const Point weathered{vec3(std::min(0.85f + 0.22f * wear, 1.0f)), 0.008f * wear};
    if (pattern == Pattern::Stone) return weathered;
    return blocks(weathered, uv,
                  pattern == Pattern::Masonry ? ivec2(6, 14)
                  : pattern == Pattern::Tiles ? ivec2(5, 8)
                                              : ivec2(1, 24));
}

}  // namespace

PatternMaps paint_pattern(Pattern pattern) {
    PatternMaps maps{Image({side, side}, PixelFormat::Rgba8), Image({side, side}, PixelFormat::Rgba8)};
    std::vector<float> heights(std::size_t{side} * side);
    parallel_for(side, [&](int y) {
        for (int x = 0; x < side; ++x) {
            const Point point = point_of(pattern, (vec2(x, y) + 0.5f) / float{side});
            maps.color.set(x, y, {srgb_encode(point.color), 1});
            heights[y * side + x] = point.height;
        }
    });
    const auto height_at = [&](int x, int y) { return heights[(y + side) % side * side + (x + side) % side]; };
    parallel_for(side, [&](int y) {
        for (int x = 0; x < side; ++x) {
            const vec3 normal(height_at(x - 1, y) - height_at(x + 1, y), height_at(x, y + 1) - height_at(x, y - 1),
                              2 * pattern_period / side);
            maps.normal.set(x, y, {0.5f + 0.5f * glm::normalize(normal), 1});
        }
    });
    return maps;
}

}  // namespace gloam::sample
