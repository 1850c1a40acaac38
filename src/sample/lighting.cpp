#include "sample/lighting.hpp"

#include <glm/glm.hpp>

#include <cmath>

#include "sample/procedural.hpp"

namespace gloam::sample {
namespace {

using glm::vec3;

constexpr vec3 to_sun(-0.6f, 0.18f, -0.7795f);
constexpr vec3 sunlight(4.2f, 1.9f, 0.65f);
constexpr vec3 sun_disc(60, 32, 11);
constexpr float sun_radius = 0.02f;  // radians
constexpr vec3 sky_ambient(0.22f, 0.28f, 0.45f);
constexpr vec3 ground_ambient(0.11f, 0.075f, 0.08f);
constexpr vec3 sunward_ambient(0.07f, 0.03f, 0);
constexpr float lantern_range = 30;     // in radii
constexpr float lantern_gain = 2;       // more than a globe of that size would give, for wider pools of light
constexpr float surface_bias = 0.002f;  // metres; keeps a ray from hitting the surface it leaves

/// The share of light that is mirrored, by Schlick's approximation.
vec3 reflectance(const Material& material, float cosine) {
    const float squared = (1 - cosine) * (1 - cosine);
    const float grazing = squared * squared * (1 - cosine);
    switch (material.finish) {
        case Finish::Mirror: return glm::mix(material.albedo, vec3(1), grazing);
        case Finish::Water: return vec3(glm::mix(0.2f, 1.0f, grazing));
        case Finish::Glazed: return vec3(glm::mix(0.04f, 0.6f, grazing));
        default: return vec3(0);
    }
}

}  // namespace

Lighting::Lighting(const Scene& scene, float pixel_angle) : bvh_(scene), pixel_angle_(pixel_angle) {
    for (const Sphere& sphere : scene.spheres) {
        if (sphere.material.emission != vec3(0)) lanterns_.push_back(sphere);
    }
}

Lighting::Sample Lighting::trace(const Ray& ray, int reflections) const {
    const auto hit = bvh_.intersect(ray);
    if (!hit) return {glm::distance(ray.direction, to_sun) < sun_radius ? sun_disc : sky_color(ray.direction, to_sun)};

    const Material& material = hit->material;
    const vec3 position = hit->position + surface_bias * hit->normal;
    const float cosine = glm::clamp(-glm::dot(ray.direction, hit->normal), 0.01f, 1.0f);
    const float footprint = 0.5f * pixel_angle_ * hit->distance / std::sqrt(cosine);
    vec3 color = patterned_albedo(*hit, footprint) * light_at(position, hit->normal);

    const vec3 mirrored = reflectance(material, cosine);
    if (reflections > 0 && mirrored != vec3(0)) {
        const vec3 normal = material.finish == Finish::Water ? ripple_normal(position) : hit->normal;
        color =
            glm::mix(color, trace({position, glm::reflect(ray.direction, normal)}, reflections - 1).color, mirrored);
    }
    return {color + material.emission, hit};
}

vec3 Lighting::light_at(vec3 position, vec3 normal) const {
    const float sun_cosine = glm::dot(normal, to_sun);
    vec3 light = glm::mix(ground_ambient, sky_ambient, 0.5f + 0.5f * normal.y) + sunward_ambient * (1 + sun_cosine);
    if (sun_cosine > 0 && !bvh_.intersect({position, to_sun})) light += sun_cosine * sunlight;

    for (const Sphere& lantern : lanterns_) {
        const vec3 offset = lantern.center - position;
        const float radii_squared = glm::dot(offset, offset) / (lantern.radius * lantern.radius);
        const float fade = 1 - radii_squared / (lantern_range * lantern_range);
        if (fade <= 0 || glm::dot(normal, offset) <= 0) continue;
        const Ray ray{position, glm::normalize(offset)};
        // Stopping short of the globe keeps its own fittings from casting shadows.
        if (bvh_.intersect(ray, glm::length(offset) - 2 * lantern.radius)) continue;
        light += lantern.material.emission * (lantern_gain * fade * glm::dot(normal, ray.direction) / radii_squared);
    }
    return light;
}

}  // namespace gloam::sample
