#include "bake/probes.hpp"

#include <algorithm>

namespace gloam::bake {
namespace {

constexpr int most_grid_probes = 256;
constexpr float least_spacing = 0.5f;  ///< metres, unless the level is only a few of them across
constexpr float headroom = 2;          ///< metres that the grid covers, however flat the level is

bool is_inside_something(const World& world, glm::vec3 position) {
    constexpr int rays = 32;
    int backs = 0;
    for (int i = 0; i < rays; ++i) {
        const glm::vec3 direction = around({0, 1, 0}, 1 - (2 * i + 1.0f) / rays, i * 0.618034f);
        const Hit hit = world.nearest_wall({position, direction});
        backs += hit && glm::dot(direction, world.triangle(hit.triangle).normal) > 0;
    }
    return backs > rays * 0.4f;
}

}  // namespace

std::vector<glm::vec3> probe_positions(const World& world) {
    if (!world.scene().probes.empty()) return world.scene().probes;
    if (world.bounds().empty()) return {glm::vec3(0)};
    glm::vec3 size = world.bounds().high - world.bounds().low;
    const float longest = std::max({size.x, size.y, size.z, 1e-6f});
    if (size.y < 0.1f * longest) size.y = std::max(size.y, std::min(headroom, longest / 2));
    glm::ivec3 counts;
    float spacing = std::max(std::min(least_spacing, longest / 4), longest / most_grid_probes);
    do {
        counts = glm::max(glm::round(size / spacing), 1.0f);
        spacing *= 1.05f;
    } while (counts.x * counts.y * counts.z > most_grid_probes);

    std::vector<glm::vec3> all;
    for (int i = 0; i < counts.x * counts.y * counts.z; ++i) {
        const glm::vec3 cell(i % counts.x, i / counts.x % counts.y, i / (counts.x * counts.y));
        all.push_back(world.bounds().low + (cell + 0.5f) / glm::vec3(counts) * size);
    }
    std::vector<glm::vec3> open = all;
    std::erase_if(open, [&](glm::vec3 position) { return is_inside_something(world, position); });
    return open.empty() ? all : open;
}

void ProbeTally::add_path(const Tracer& tracer, glm::vec3 position, std::uint32_t seed) {
    Sampler sampler(seed, 2 * paths++);
    const Gathered light = tracer.gather({position}, Direct::SkyAndMeshes, sampler);
    const auto add = [](std::array<glm::dvec3, 9>& sums, const Arrival& arrival) {
        if (!std::isnormal(arrival.lux.r + arrival.lux.g + arrival.lux.b)) return;
        for (int i = 0; i < 9; ++i) sums[i] += arrival.lux * harmonic(i, arrival.direction);
    };
    for (const Arrival& arrival : {light.emitter, light.sky, light.along_path}) add(direct, arrival);
    add(indirect, light.indirect);
}

LightProbe ProbeTally::mean(glm::vec3 position) const {
    LightProbe probe{position};
    for (int i = 0; i < 9 && paths > 0; ++i) {
        probe.direct[i] = direct[i] / static_cast<double>(paths);
        probe.indirect[i] = indirect[i] / static_cast<double>(paths);
    }
    return probe;
}

}  // namespace gloam::bake
