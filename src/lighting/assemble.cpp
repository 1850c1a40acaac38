#include "lighting/assemble.hpp"

#include <algorithm>

#include "color/exposure.hpp"
#include "color/transfer.hpp"
#include "lighting/prefilter.hpp"

namespace gloam {
namespace {

/// The meter faces up, unless some other direction is more than a stop brighter, as under a low sun.
float incident_ev100(const LightingPreset& preset) {
    constexpr float darkest_lux = 1e-6f;
    float lux = std::max(luminance(illuminance(preset, {0, 1, 0})), darkest_lux);
    const Cube directions(8);
    for (int i = 0; i < std::ssize(directions.texels); ++i) {
        const glm::vec3 normal = directions.point(i % directions.side, i / directions.side).direction();
        lux = std::max(lux, luminance(illuminance(preset, normal)) / 2);
    }
    return ev100_for_grey(middle_grey * lux / std::numbers::pi_v<float>);
}

}  // namespace

LightingPreset assemble_preset(Cube sky, std::optional<Sun> sun) {
    LightingPreset preset{.sun = sun, .harmonics = sky.harmonics()};
    preset.ev100 = incident_ev100(preset);
    preset.specular = to_cube_map(prefiltered(std::move(sky)));
    preset.background = {{preset.specular.levels.front()}, preset.specular.unit};
    return preset;
}

glm::vec3 illuminance(const LightingPreset& preset, glm::vec3 normal) {
    const Sun sun = preset.sun.value_or(Sun{});
    return glm::max(illuminance(preset.harmonics, normal), 0.0f) +
           sun.color * (sun.lux * std::max(glm::dot(normal, sun.direction), 0.0f));
}

}  // namespace gloam
