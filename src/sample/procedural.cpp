#include "sample/procedural.hpp"

#include <glm/glm.hpp>

#include <cmath>
#include <cstdint>

namespace gloam::sample {
namespace {

using glm::vec2;
using glm::vec3;

/// A repeatable number in 0..1 for each cell.
float hash(glm::ivec2 cell) {
    std::uint32_t bits = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0xc2b2ae3du;
    return ((bits ^ bits >> 13) & 0xffff) / 65535.0f;
}

/// Fractal value noise around 0.5.
float noise(vec2 point, int octaves) {
    float sum = 0.5f;
    float weight = 0.5f;
    for (int octave = 0; octave < octaves; ++octave) {
        const glm::ivec2 cell = glm::floor(point);
        const vec2 blend = glm::smoothstep(0.0f, 1.0f, point - vec2(cell));
        const auto row = [&](int y) { return glm::mix(hash({cell.x, y}), hash({cell.x + 1, y}), blend.x); };
        sum += weight * (glm::mix(row(cell.y), row(cell.y + 1), blend.y) - 0.5f);
        weight *= 0.55f;
        point = glm::mat2(1.7f, 1.2f, -1.2f, 1.7f) * point + 7.0f;  // turning each octave hides the grid
    }
    return sum;
}

/// Blocks of varied tint between dark joints; each row is shifted by `stagger` blocks.
vec3 blocks(vec2 point, vec2 size, float stagger, float footprint) {
    constexpr float half_joint = 0.009f;
    vec2 grid = point / size;
    grid.x += stagger * std::floor(grid.y);
    const glm::ivec2 cell = glm::floor(grid);
    const vec2 to_joint = (0.5f - glm::abs(grid - vec2(cell) - 0.5f)) * size;
    const float blur = half_joint + footprint;
    const float joint = half_joint / blur * (1 - glm::smoothstep(0.0f, 2 * blur, glm::min(to_joint.x, to_joint.y)));
    const vec3 tint = glm::mix(vec3(0.92f, 1, 1.06f), vec3(1.08f, 0.98f, 0.9f), hash(cell + 99));
    return tint * (0.78f + 0.4f * hash(cell)) * (1 - joint);
}

}  // namespace

vec3 sky_color(vec3 direction, vec3 to_sun) {
    const float height = glm::max(direction.y, 0.0f);
    const float from_sun = glm::distance(direction, to_sun);
    const float sunward = std::exp(-1.5f * from_sun);
    const vec3 horizon = glm::mix(vec3(0.62f, 0.30f, 0.28f), vec3(2.4f, 0.85f, 0.16f), sunward);
    vec3 color = glm::mix(vec3(0.035f, 0.10f, 0.30f), horizon, glm::exp(-height * vec3(6.5f, 5, 4)));

    const vec2 overhead = vec2(direction.x, 2 * direction.z) / (height + 0.15f);
    const float density = noise(1.1f * overhead + vec2(3, 11), 6);
    const vec3 lit = glm::mix(vec3(0.55f, 0.24f, 0.27f), vec3(2.6f, 0.95f, 0.3f), sunward);
    const vec3 cloud = glm::mix(lit, vec3(0.17f, 0.12f, 0.21f) + 0.12f * lit, glm::smoothstep(0.56f, 0.76f, density));
    color = glm::mix(color, cloud, glm::smoothstep(0.5f, 0.66f, density) * glm::smoothstep(0.03f, 0.22f, height));
    color += vec3(3.5f, 1.5f, 0.4f) * std::exp(-16 * from_sun);

    for (const float ridge : {1.0f, 0.55f}) {
        if (height > 0.17f * ridge) break;
        const float crest = 0.17f * ridge * noise(vec2(direction.x, direction.z) * 6.0f + 20 * ridge, 5);
        if (height < crest) color = glm::mix(color, vec3(0.10f, 0.08f, 0.16f), 0.55f);
    }
    return color;
}

vec3 patterned_albedo(const Hit& hit, float footprint) {
    const vec3 p = hit.position;
    const vec2 point = std::abs(hit.normal.y) > 0.7f ? vec2(p.x, p.z) : vec2(p.x + p.z, p.y);
    const auto weathered = [&](vec2 frequency) {
        const float grain = (noise(16.0f * frequency * point, 2) - 0.5f) / (1 + 40 * footprint);
        return hit.material.albedo * (0.65f + 0.7f * noise(frequency * point, 3) + 0.45f * grain);
    };
    switch (hit.material.finish) {
        case Finish::Stone: return weathered({2, 2});
        case Finish::Masonry: return weathered({2, 2}) * blocks(point + 0.03f, {0.62f, 0.27f}, 0.5f, footprint);
        case Finish::Tiles: return weathered({2, 2}) * blocks(point, {0.8f, 0.55f}, 0.5f, footprint);
        case Finish::Planks: return weathered({0.7f, 9}) * blocks(point, {9, 0.17f}, 0.37f, footprint);
        default: return hit.material.albedo;
    }
}

vec3 ripple_normal(vec3 position) {
    const vec2 point(1.2f * position.x, 2.5f * position.z);
    return glm::normalize(vec3(noise(point, 2) - 0.5f, 22, noise(point + 31.0f, 2) - 0.5f));
}

}  // namespace gloam::sample
