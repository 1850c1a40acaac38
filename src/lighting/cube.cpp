#include "lighting/cube.hpp"

#include <half.h>
#include <glm/common.hpp>

#include <algorithm>
#include <numbers>

#include "color/signal.hpp"

namespace gloam {
namespace {

using Half4 = std::array<imath_half_bits_t, 4>;

constexpr imath_half_bits_t half_one = 0x3c00;

float unit_for(const Cube& cube) {
    glm::vec3 peaks(0);
    glm::vec3 sum(0);
    for (const glm::vec3& texel : cube.texels) {
        peaks = glm::max(peaks, texel);
        sum += texel;
    }
    const double peak = std::max({peaks.r, peaks.g, peaks.b});
    const double mean = (sum.r + sum.g + sum.b) / (3.0 * cube.texels.size());
    // This leaves ten stops below the mean before halves turn subnormal.
    constexpr double least_mean = 0.0625;
    constexpr double least_unit = 1e-9;
    double unit = luminance_unit;
    while (mean > 0 && mean / unit < least_mean && unit > least_unit) unit /= 10;
    while (peak / unit > largest_half) unit *= 10;
    return static_cast<float>(unit);
}

}  // namespace

CubePoint CubePoint::towards(glm::vec3 direction) {
    const auto [x, y, z] = std::array{direction.x, direction.y, direction.z};
    const glm::vec3 size = glm::abs(direction);
    if (size.x >= size.y && size.x >= size.z) return {x > 0 ? 0 : 1, glm::vec2(x > 0 ? -z : z, -y) / size.x};
    if (size.y >= size.z) return {y > 0 ? 2 : 3, glm::vec2(x, y > 0 ? z : -z) / size.y};
    return {z > 0 ? 4 : 5, glm::vec2(z > 0 ? x : -x, -y) / size.z};
}

Cube::Cube(const CubeMap& map, int level) : Cube(map.levels[level].size().width) {
    const auto* halves = reinterpret_cast<const Half4*>(map.levels[level].bytes().data());
    fill([&](int x, int row) {
        glm::vec3 value;
        for (int c = 0; c < 3; ++c) value[c] = imath_half_to_float(halves[row * side + x][c]);
        return value * map.unit;
    });
}

glm::vec3 Cube::at(glm::vec3 direction) const {
    const CubePoint place = CubePoint::towards(direction);
    const glm::vec2 position = glm::clamp((place.st + 1.0f) * (0.5f * side) - 0.5f, 0.0f, side - 1.0f);
    const glm::ivec2 low(position);
    const glm::ivec2 high = glm::min(low + 1, side - 1);
    const glm::vec2 share = position - glm::vec2(low);
    const auto along = [&](int y) {
        const glm::vec3* row = &texels[(place.face * side + y) * side];
        return glm::mix(row[low.x], row[high.x], share.x);
    };
    return glm::mix(along(low.y), along(high.y), share.y);
}

Cube Cube::reduced(int factor) const {
    Cube result(side / factor);
    result.fill([&](int x, int row) {
        glm::vec4 sum(0);
        for (int v = row * factor; v < (row + 1) * factor; ++v) {
            for (int u = x * factor; u < (x + 1) * factor; ++u) {
                sum += glm::vec4(texels[v * side + u], 1) * point(u, v).stretch();
            }
        }
        return glm::vec3(sum) / sum.w;
    });
    return result;
}

glm::vec3 Cube::illuminance(glm::vec3 normal) const {
    glm::dvec3 lux(0);
    for (int row = 0; row < 6 * side; ++row) {
        for (int x = 0; x < side; ++x) {
            const float cosine = std::max(glm::dot(point(x, row).direction(), normal), 0.0f);
            lux += texels[row * side + x] * (cosine * solid_angle(x, row));
        }
    }
    return lux;
}

Harmonics Cube::harmonics() const {
    constexpr int enough_side = 32;
    if (side >= 2 * enough_side && side % enough_side == 0) return reduced(side / enough_side).harmonics();
    std::array<glm::dvec3, 9> sums{};
    double sphere = 0;
    for (int row = 0; row < 6 * side; ++row) {
        for (int x = 0; x < side; ++x) {
            const glm::vec3 direction = point(x, row).direction();
            const float angle = solid_angle(x, row);
            sphere += angle;
            for (int i = 0; i < 9; ++i) sums[i] += texels[row * side + x] * (angle * harmonic(i, direction));
        }
    }
    Harmonics result;
    for (int i = 0; i < 9; ++i) result[i] = sums[i] * (4 * std::numbers::pi / sphere);
    return result;
}

CubeMap to_cube_map(std::span<const Cube> levels) {
    CubeMap map{.unit = unit_for(levels.front())};
    const float scale = 1 / map.unit;
    for (const Cube& cube : levels) {
        Image& image = map.levels.emplace_back(Extent{cube.side, 6 * cube.side}, PixelFormat::Rgba16f);
        auto* halves = reinterpret_cast<Half4*>(image.bytes().data());
        parallel_for(6 * cube.side, [&](int row) {
            for (int i = row * cube.side; i < (row + 1) * cube.side; ++i) {
                const glm::vec3 value = glm::min(cube.texels[i] * scale, largest_half);
                for (int c = 0; c < 3; ++c) halves[i][c] = imath_float_to_half(value[c]);
                halves[i][3] = half_one;
            }
        });
    }
    return map;
}

}  // namespace gloam
