#include "bake/tracer.hpp"

#include <algorithm>

#include "color/transfer.hpp"

namespace gloam::bake {
namespace {

constexpr int most_bounces = 64;        ///< with an albedo of 0.9, the rest is 0.1%
constexpr float roulette_below = 0.3f;  ///< paths that carry less than this may end early

/// The power heuristic (Veach and Guibas 1995): the share of the way with density `own`.
float share_of(float own, float other) {
    const float ratio = other / own;
    return own > 0 ? 1 / (1 + ratio * ratio) : 0;
}

std::vector<LightTree::Source> emitters_of(const World& world) {
    constexpr std::array<glm::vec2, 7> places{
        {{0.33f, 0.33f}, {0.1f, 0.1f}, {0.8f, 0.1f}, {0.1f, 0.8f}, {0.45f, 0.1f}, {0.1f, 0.45f}, {0.45f, 0.45f}}};
    std::vector<LightTree::Source> sources;
    for (int i = 0; i < world.triangle_count(); ++i) {
        if (world.surface(i).emission == glm::vec3(0)) continue;
        // Paths still find a glow that these places miss.
        LightTree::Source source{.id = i};
        for (const glm::vec2 weights : places) source.candela += luminance(world.emission({i, weights}));
        source.candela *= world.triangle(i).area / places.size();
        for (const glm::vec3& corner : world.corners(i)) source.box.add(corner);
        if (source.candela > 0) sources.push_back(source);
    }
    return sources;
}

std::vector<LightTree::Source> lamps_of(const Scene& scene) {
    std::vector<LightTree::Source> sources;
    for (int i = 0; i < std::ssize(scene.lights); ++i) {
        const Light& light = scene.lights[i];
        if (light.on_camera || (light.kind != LightKind::Point && light.kind != LightKind::Spot)) continue;
        sources.push_back({.id = i,
                           .box = {light.position(), light.position()},
                           .candela = luminance(light.intensity),
                           .front = light.direction(),
                           .cutoff = light.kind == LightKind::Spot ? std::cos(light.outer_angle) : -2,
                           .range = light.range});
    }
    return sources;
}

}  // namespace

Receiver Receiver::on_front(const World& world, const Hit& place, const Corners& normals) {
    const Triangle& triangle = world.triangle(place.triangle);
    return {world.position(place) + triangle.normal * triangle.margin, triangle.normal,
            glm::normalize(interpolated(normals, place.weights))};
}

Receiver Receiver::facing(const World& world, const Hit& hit, glm::vec3 ray_direction) {
    const Triangle& triangle = world.triangle(hit.triangle);
    const glm::vec3 normal = glm::dot(triangle.normal, ray_direction) < 0 ? triangle.normal : -triangle.normal;
    // A hit exactly in a corner would start inside the other wall.
    const glm::vec2 weights = glm::mix(hit.weights, glm::vec2(1 / 3.0f), 1e-5f);
    return {world.position({hit.triangle, weights}) + normal * triangle.margin, normal, normal};
}

// The part of a smooth normal's hemisphere that is under the triangle is folded back above it, so no facet darkens.
float Receiver::response(glm::vec3 direction) const {
    if (normal == glm::vec3(0)) return 1;
    if (glm::dot(direction, normal) <= 0) return 0;
    return std::max(glm::dot(direction, smooth_normal), 0.0f) +
           std::max(glm::dot(glm::reflect(direction, normal), smooth_normal), 0.0f);
}

glm::vec3 Receiver::direction(glm::vec2 random) const {
    if (normal == glm::vec3(0)) return around({0, 1, 0}, 1 - 2 * random.x, random.y);
    const glm::vec3 drawn = around(smooth_normal, std::sqrt(1 - random.x), random.y);
    return glm::dot(drawn, normal) < 0 ? glm::reflect(drawn, normal) : drawn;
}

Tracer::Tracer(const World& world)
    : world_(world), sky_(world.scene().sky), emitters_(emitters_of(world)), lamps_(lamps_of(world.scene())) {
    for (const Light& light : world.scene().lights) {
        if (light.kind == LightKind::Directional && !light.on_camera) distant_.push_back(light);
    }
    if (const std::optional<Sun> sun = world.scene().sky.sun()) {
        distant_.push_back({.kind = LightKind::Directional, .intensity = sun->color * sun->lux});
        distant_.back().world_from_light[2] = {sun->direction, 0};
    }
}

glm::vec3 Tracer::emitted(const Hit& hit, glm::vec3 ray_direction) const {
    const Surface& surface = world_.surface(hit.triangle);
    if (!surface.is_two_sided && glm::dot(ray_direction, world_.triangle(hit.triangle).normal) >= 0) return {};
    if (surface.light == nullptr || surface.light->range == 0) return world_.emission(hit);
    const float distance_squared = hit.distance * hit.distance;
    return surface.emission * (distance_falloff(distance_squared, surface.light->range) * distance_squared);
}

// A surface that casts no shadow hides no source, but may still bounce light.
Tracer::Sight Tracer::look(const Ray& ray, const auto& weight_of) const {
    Sight sight;
    for (Hit hit = world_.intersect(ray); hit; hit = world_.intersect(ray, hit.distance)) {
        const Surface& surface = world_.surface(hit.triangle);
        if (surface.emission != glm::vec3(0)) {
            const glm::vec3 light = emitted(hit, ray.direction);
            if (light != glm::vec3(0)) sight.emitted += light * weight_of(hit);
        }
        if (!sight.surface && surface.bounces) sight.surface = hit;
        if (surface.shadows) return sight;
    }
    sight.reaches_sky = true;
    return sight;
}

Tracer::Sight Tracer::look(const Ray& ray) const {
    return look(ray, [](const Hit&) { return 1.0f; });
}

Arrival Tracer::aim_at_emitter(const Receiver& receiver, Direct wanted, glm::vec2 random) const {
    const auto [index, chance] = emitters_.choose(receiver.position, receiver.normal, random.x);
    const Light* light = world_.surface(index).light;
    if (chance <= 0 || (light != nullptr && wanted < Direct::AreaLights)) return {};
    const float root = std::sqrt(random.x);
    Hit place{index, {root * random.y, root * (1 - random.y)}};
    const glm::vec3 offset = world_.position(place) - receiver.position;
    place.distance = glm::length(offset);
    const glm::vec3 direction = offset / place.distance;

    const Triangle& triangle = world_.triangle(index);
    const float slant = std::abs(glm::dot(direction, triangle.normal));
    const float response = receiver.response(direction);
    const bool is_in_view = response > 0 && slant > 1e-4f;  // false for NaN, at no distance
    if (!is_in_view) return {};
    const glm::vec3 luminance = emitted(place, direction) * world_.opacity(place);
    if (luminance == glm::vec3(0)) return {};
    const float density = chance * place.distance * place.distance / (triangle.area * slant);
    if (light != nullptr && !light->shadows) return {direction, luminance * (response / density)};
    const float clear_length = place.distance * 0.9999f - triangle.margin / slant;
    if (clear_length > 0 && world_.is_shadowed({receiver.position, direction, clear_length})) return {};
    return {direction, luminance * (response / density * share_of(density, response / receiver.total_response()))};
}

Arrival Tracer::aim_at_sky(const Receiver& receiver, glm::vec2 random) const {
    const auto [direction, luminance, density] = sky_.sample(random);
    const float response = receiver.response(direction);
    if (response <= 0 || world_.is_shadowed({receiver.position, direction})) return {};
    return {direction, luminance * (response / density * share_of(density, response / receiver.total_response()))};
}

Arrival Tracer::lamp_light(const Light& lamp, glm::vec3 position, glm::vec3 normal) const {
    Ray ray{position, -lamp.direction()};
    float falloff = 1;
    if (lamp.kind != LightKind::Directional) {
        const float distance = glm::distance(lamp.position(), position);
        ray = {position, (lamp.position() - position) / distance, distance * 0.9999f};
        falloff = distance_falloff(distance * distance, lamp.range) *
                  cone_falloff(-glm::dot(ray.direction, lamp.direction()), lamp.cone());
    }
    const bool reaches = falloff > 0 && glm::dot(ray.direction, normal) >= 0;
    if (!reaches || (lamp.shadows && world_.is_shadowed(ray))) return {};
    return {ray.direction, lamp.intensity * falloff};
}

glm::vec3 Tracer::aim_at_lamps(const Receiver& receiver, Sampler& sampler) const {
    const auto lux_from = [&](const Light& lamp) {
        const Arrival arrival = lamp_light(lamp, receiver.position, receiver.normal);
        return arrival.lux * receiver.response(arrival.direction);
    };
    glm::vec3 lux(0);
    for (const Light& light : distant_) lux += lux_from(light);
    if (lamps_.empty()) return lux;
    float random = sampler.pair().x;
    const auto [index, chance] = lamps_.choose(receiver.position, receiver.normal, random);
    return chance > 0 ? lux + lux_from(world_.scene().lights[index]) / chance : lux;
}

Hit Tracer::gather_direct(const Receiver& receiver, Direct wanted, Sampler& sampler, Gathered& light) const {
    if (!emitters_.empty()) light.emitter = aim_at_emitter(receiver, wanted, sampler.pair());
    if (sky_.has_bright_parts()) light.sky = aim_at_sky(receiver, sampler.pair());
    if (wanted == Direct::LampsAndSun) light.lamps = aim_at_lamps(receiver, sampler);

    const glm::vec3 direction = receiver.direction(sampler.pair());
    const float density = receiver.response(direction) / receiver.total_response();
    const Sight sight = look({receiver.position, direction}, [&](const Hit& hit) {
        // A light that has no shadows is found only by aiming at it.
        const Light* area = world_.surface(hit.triangle).light;
        if (area != nullptr && (wanted < Direct::AreaLights || !area->shadows)) return 0.0f;
        const Triangle& triangle = world_.triangle(hit.triangle);
        const float seen_area = triangle.area * std::max(std::abs(glm::dot(direction, triangle.normal)), 1e-6f);
        const float chance = emitters_.chance(receiver.position, receiver.normal, hit.triangle);
        return share_of(density, chance * hit.distance * hit.distance / seen_area);
    });
    glm::vec3 luminance = sight.emitted;
    if (sight.reaches_sky) {
        const SkyDome::View sky = sky_.towards(direction);
        luminance += sky.luminance * share_of(density, sky.density);
    }
    light.along_path = {direction, luminance * receiver.total_response()};
    light.indirect.direction = direction;
    return sight.surface;
}

Gathered Tracer::gather(const Receiver& receiver, Direct wanted, Sampler& sampler) const {
    Gathered result;
    Hit hit = gather_direct(receiver, wanted, sampler, result);
    glm::vec3 direction = result.indirect.direction;
    glm::vec3 carried(1);
    for (int bounce = 0; hit && bounce < most_bounces; ++bounce) {
        carried *= world_.albedo(hit);
        // The first bounce is all of the indirect light, however dark the surface is.
        const float chance = std::max({carried.r, carried.g, carried.b}) / roulette_below;
        if (chance <= 0) break;
        if (bounce > 0 && chance < 1) {
            if (sampler.single() >= chance) break;
            carried /= chance;
        }
        Gathered light;
        hit = gather_direct(Receiver::facing(world_, hit, direction), Direct::LampsAndSun, sampler, light);
        result.indirect.lux += carried * light.direct();
        direction = light.indirect.direction;
    }
    result.indirect.lux *= receiver.total_response() / pi;
    return result;
}

}  // namespace gloam::bake
