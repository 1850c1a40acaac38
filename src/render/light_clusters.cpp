#include "render/light_clusters.hpp"

#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace gloam::render {
namespace {

using namespace glm;
#include "render/clusters.glsl"

/// The first and last cell that a light can reach, on each axis.
std::pair<ivec3, ivec3> cells_of(const LightData& light, const Lens& lens, const mat4& view_from_world) {
    if (light.range <= 0) return {ivec3(0), cluster_counts - 1};
    const vec3 center = view_from_world * vec4(light.position, 1);
    const vec2 depths = max(-center.z + vec2(-light.range, light.range), 1e-6f);
    vec2 low(1);
    vec2 high(0);
    for (const float depth : {depths.x, depths.y}) {
        const vec2 scale = 0.5f / (lens.half_size + lens.growth * depth);
        low = min(low, 0.5f + (vec2(center.x, -center.y) - light.range) * scale);
        high = max(high, 0.5f + (vec2(center.x, -center.y) + light.range) * scale);
    }
    return {cluster_cell(low, depths.x), cluster_cell(high, depths.y)};
}

}  // namespace

std::vector<std::uint32_t> cluster_lights(std::span<const LightData> lights, const Lens& lens,
                                          const glm::mat4& view_from_world) {
    const auto for_each_list = [&](const auto& visit) {
        for (std::uint32_t index = 0; index < lights.size(); ++index) {
            const auto [first, last] = cells_of(lights[index], lens, view_from_world);
            const int kind = lights[index].kind == static_cast<float>(LightKind::Area) ? 1 : 0;
            for (int z = first.z; z <= last.z; ++z) {
                for (int y = first.y; y <= last.y; ++y) {
                    for (int x = first.x; x <= last.x; ++x) visit(cluster_list({x, y, z}) + kind, index);
                }
            }
        }
    };
    // A counting sort: each list's end counts down to its start as the list is filled.
    const int lists = cluster_list(cluster_counts - 1) + 2;
    std::vector<std::uint32_t> table(lists + 1);
    for_each_list([&](int list, std::uint32_t) { ++table[list]; });
    std::uint32_t end = lists + 1;
    for (std::uint32_t& entry : table) entry = end += entry;
    table.resize(end);
    for_each_list([&](int list, std::uint32_t light) { table[--table[list]] = light; });
    return table;
}

}  // namespace gloam::render
