#pragma once

#include "bake/tracer.hpp"
#include "scene/baked_light.hpp"

namespace gloam::bake {

/// The level's own, or else a grid through its open space.
std::vector<glm::vec3> probe_positions(const World& world);

/// The sums of a probe's paths.
struct ProbeTally {
    std::array<glm::dvec3, 9> direct{};
    std::array<glm::dvec3, 9> indirect{};
    std::uint64_t paths = 0;

    void add_path(const Tracer& tracer, glm::vec3 position, std::uint32_t seed);
    LightProbe mean(glm::vec3 position) const;
};

}  // namespace gloam::bake
