#include "scene/default_lighting.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "color/exposure.hpp"
#include "color/transfer.hpp"

namespace gloam {

float share_for_scene(const LightingPreset& lighting, const Scene& scene) {
    constexpr float key_to_fill = 4;
    const Box bounds = scene.bounds();
    const float size = bounds.empty() ? 1 : glm::distance(bounds.low, bounds.high);
    float lux = 0;
    for (const Light& light : scene.lights) {
        const float distance = std::max(glm::distance(light.position(), bounds.center()), size / 4);
        const float area = light.kind == LightKind::Area ? light.size.x * light.size.y : 1;
        lux += luminance(light.intensity) * (light.kind == LightKind::Directional ? 1 : area / (distance * distance));
    }
    const float own_white = white_at_ev100(lighting.ev100);
    float white = lux > 0 ? lux / std::numbers::pi_v<float> / key_to_fill : own_white;
    for (const Placement& placement : scene.placements) {
        for (const Material& material : placement.materials) {
            // A faint glow is meant to be faint.
            const float glow = std::max({material.emission.r, material.emission.g, material.emission.b});
            if (glow > 0) white = std::min(white, std::max(glow, 1.0f));
        }
    }
    // In whole stops, so that moving a lamp a little changes nothing.
    return std::exp2(std::clamp(std::round(std::log2(white / own_white)), -30.0f, 0.0f));
}

LightingPreset dimmed(LightingPreset lighting, float share) {
    lighting.ev100 += std::log2(share);
    if (lighting.sun) lighting.sun->lux *= share;
    for (glm::vec3& term : lighting.harmonics) term *= share;
    lighting.background.unit *= share;
    lighting.specular.unit *= share;
    if (!lighting.digest.empty()) lighting.digest += fmt::format(" x {}", share);
    return lighting;
}

}  // namespace gloam
