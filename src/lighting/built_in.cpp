// The skies are painted, and then scaled to the illuminance that such a sky gives.
#include "lighting/built_in.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>

#include "color/transfer.hpp"
#include "lighting/assemble.hpp"

namespace gloam {
namespace {

using glm::mix;
using glm::smoothstep;
using glm::vec2;
using glm::vec3;

constexpr int face_side = 256;
constexpr vec3 up(0, 1, 0);
constexpr vec3 ground_albedo(0.155f, 0.16f, 0.135f);

/// Degrees above the horizon, and from +Z (behind the default camera) towards +X.
vec3 heading(float elevation, float azimuth) {
    const vec2 angles = glm::radians(vec2(elevation, azimuth));
    return {std::cos(angles.x) * std::sin(angles.y), std::sin(angles.x), std::cos(angles.x) * std::cos(angles.y)};
}

Sun sun_of(vec3 direction, vec3 color, float lux) {
    return {direction, color / luminance(color), lux};
}

Cube painted(int side, const auto& paint) {
    Cube cube(side);
    cube.fill([&](int x, int row) { return paint(cube.point(x, row).direction()); });
    return cube;
}

/// Value noise from -1 to 1, for coordinates above -1000.
float noise(vec2 point) {
    const glm::uvec2 cell(glm::ivec2(point + 1024.0f));
    const vec2 within = point + 1024.0f - vec2(cell);
    const vec2 share = within * within * (3.0f - 2.0f * within);
    const auto corner = [&](unsigned x, unsigned y) {
        unsigned bits = (cell.x + x) * 0x9e3779b1u ^ (cell.y + y) * 0x85ebca77u;
        bits = (bits ^ bits >> 15) * 0xc2b2ae3du;
        return static_cast<float>(static_cast<int>(bits)) * 0x1p-31f;
    };
    return mix(mix(corner(0, 0), corner(1, 0), share.x), mix(corner(0, 1), corner(1, 1), share.x), share.y);
}

float billows(vec2 point, int octaves) {
    float sum = 0;
    float strength = 0.5f;
    for (int i = 0; i < octaves; ++i, strength *= 0.5f) {
        sum += strength * noise(point);
        point = vec2(1.6f * point.x + 1.2f * point.y, 1.6f * point.y - 1.2f * point.x);
    }
    return sum;
}

/// 1 at 0, a quarter at `width`, and on towards 0.
float fading(float x, float width) {
    const float root = width / (width + x);
    return root * root;
}

/// Colours are relative to each other.
struct Weather {
    std::optional<Sun> sun;
    float sky_lux = 0;  ///< on level ground, without the sun
    vec3 zenith{0};
    vec3 horizon{0};
    float horizon_height = 0.35f;
    vec3 sunward_horizon{0};  ///< added
    vec3 aureole{0};          ///< added
    float cloud_cover = 0;
    vec3 cloud_edge{0};
    vec3 cloud_core{0};

    vec3 clear_sky(vec3 d) const {
        const float height = std::max(d.y, 0.0f);
        const vec3 air = mix(zenith, horizon, fading(height, horizon_height));
        if (!sun) return air;
        const float away = 1 - glm::dot(d, sun->direction);
        return air + sunward_horizon * fading(height, 0.22f) * fading(away, 1.1f) +
               aureole * (fading(away, 0.012f) + 0.12f * fading(away, 0.25f));
    }

    vec3 sky(vec3 d) const {
        const vec3 clear = clear_sky(d);
        if (d.y < 0.01f) return clear;
        const float depth =
            billows(vec2(d.x, d.z) * (2.1f / (d.y + 0.22f)) + vec2(3.7f, 11.3f), 5) + cloud_cover - 0.5f;
        if (depth <= 0) return clear;
        const float away = sun ? 1 - glm::dot(d, sun->direction) : 2;
        const vec3 lit = cloud_edge * (1 + 1.5f * fading(away, 0.5f));
        const vec3 cloud = mix(lit, cloud_core, smoothstep(0.1f, 0.25f + cloud_cover, depth));
        return mix(clear, cloud, smoothstep(0.0f, 0.3f, depth) * smoothstep(0.01f, 0.25f, d.y) * (sun ? 0.9f : 0.4f));
    }

    /// With a plain of luminance `ground`, and two ridges in the haze.
    vec3 landscape(vec3 d, vec3 ground) const {
        constexpr float highest_ridge = 0.09f;
        if (d.y > highest_ridge) return sky(d);
        const vec2 across(d.x, d.z);
        const vec3 haze = mix(clear_sky({d.x, 0.04f, d.z}), horizon, 0.5f);
        const float below = std::max(-d.y, 0.0f);
        const float patches = 1 + 0.3f * smoothstep(0.0f, 0.2f, below) * billows(across * (1.5f / (below + 0.1f)), 2);
        const vec3 plain = mix(ground * patches, haze, 0.3f * fading(below, 0.16f));
        if (d.y < -0.01f) return plain;
        const auto under = [&](float height) { return smoothstep(-0.005f, 0.005f, height - d.y); };
        const vec3 far_ridge = mix(ground, mix(haze, zenith, 0.3f), 0.72f);
        const vec3 near_ridge = mix(plain, mix(ground, zenith, 0.5f) * 0.8f, smoothstep(-0.01f, 0.03f, d.y) * 0.6f);
        const vec3 distance = mix(sky(d), far_ridge, under(0.032f + 0.04f * billows(across * 3.5f, 4)));
        return mix(distance, near_ridge, under(0.012f + 0.02f * billows(across * 5.0f + 40.0f, 3)));
    }

    LightingPreset preset() const {
        const vec3 relative_lux = painted(32, [&](vec3 d) { return sky(d); }).illuminance(up);
        const float scale = sky_lux / luminance(relative_lux);
        const vec3 sunlight = sun ? sun->color * (sun->lux * sun->direction.y / scale) : vec3(0);
        const vec3 ground = ground_albedo * (relative_lux + sunlight) / std::numbers::pi_v<float>;
        return assemble_preset(painted(face_side, [&](vec3 d) { return landscape(d, ground) * scale; }), sun);
    }
};

constexpr Weather fair_weather{.zenith{0.2f, 0.44f, 1.1f},
                               .horizon{1.75f, 2.15f, 2.6f},
                               .horizon_height = 0.3f,
                               .aureole{4, 3.8f, 3.6f},
                               .cloud_cover = 0.33f,
                               .cloud_edge{2.3f, 2.28f, 2.25f},
                               .cloud_core{1.8f, 1.9f, 2.1f}};

LightingPreset noon() {
    Weather weather = fair_weather;
    weather.sun = sun_of(heading(60, -40), {1, 0.95f, 0.87f}, 90'000);
    weather.sky_lux = 22'000;
    return weather.preset();
}

/// Moonlight is sunlight, a little redder. It looks blue only to the eye's rods, which is night_vision's job.
LightingPreset moonlight() {
    Weather weather = fair_weather;
    weather.sun = sun_of(heading(45, 50), {1, 0.92f, 0.8f}, 0.22f);
    weather.sky_lux = 0.025f;
    weather.cloud_cover = 0.15f;
    LightingPreset preset = weather.preset();
    preset.ev100 += 1.5f;  // as metered, it would pass for day
    return preset;
}

/// Like the CIE's overcast sky, it is about three times as bright overhead as at the horizon.
LightingPreset overcast() {
    return Weather{.sky_lux = 10'000,
                   .zenith{1.35f, 1.39f, 1.47f},
                   .horizon{0.36f, 0.385f, 0.42f},
                   .horizon_height = 1.2f,
                   .cloud_cover = 0.85f,
                   .cloud_edge{1.0f, 1.01f, 1.03f},
                   .cloud_core{0.35f, 0.38f, 0.44f}}
        .preset();
}

LightingPreset sunset() {
    return Weather{.sun = sun_of(heading(4.5f, -75), {1, 0.46f, 0.15f}, 4000),
                   .sky_lux = 1400,
                   .zenith{0.11f, 0.27f, 0.6f},
                   .horizon{0.62f, 0.52f, 0.55f},
                   .horizon_height = 0.45f,
                   .sunward_horizon{6, 2.4f, 0.15f},
                   .aureole{9, 4.6f, 1.3f},
                   .cloud_cover = 0.38f,
                   .cloud_edge{1.3f, 0.66f, 0.42f},
                   .cloud_core{0.36f, 0.27f, 0.36f}}
        .preset();
}

/// A rectangular diffuser that faces the subject. `half_size` is in tangents of the angle.
struct Softbox {
    Softbox(vec3 towards, vec2 half_size, float nits)
        : axis(towards),
          right(glm::normalize(glm::cross(towards, up))),
          top(glm::cross(right, towards)),
          size(half_size),
          luminance(nits) {}

    float at(vec3 d) const {
        const float depth = glm::dot(d, axis);
        if (depth < 0.6f) return 0;
        const vec2 place = glm::abs(vec2(glm::dot(d, right), glm::dot(d, top))) / depth;
        const vec2 inside = smoothstep(0.0f, 0.02f, size - place);
        const vec2 share = place / size;
        return luminance * inside.x * inside.y * (1 - 0.2f * glm::dot(share, share));
    }

    vec3 axis, right, top;
    vec2 size;
    float luminance;
};

LightingPreset studio() {
    const std::array boxes{Softbox(heading(35, -45), {0.36f, 0.36f}, 4200),  // key
                           Softbox(heading(12, 62), {0.3f, 0.45f}, 750),     // fill
                           Softbox(heading(25, 118), {0.08f, 0.45f}, 4200),  // rims
                           Softbox(heading(25, -118), {0.06f, 0.4f}, 2400),
                           Softbox(heading(80, 180), {0.4f, 0.16f}, 1500)};
    const auto room = [&](vec3 d) {
        float nits = mix(62.0f, 18.0f, smoothstep(-0.5f, 0.6f, d.y)) + 55 * fading(1 + d.z, 0.7f);
        for (const Softbox& box : boxes) nits += box.at(d);
        return vec3(nits);
    };
    return assemble_preset(painted(face_side, room), std::nullopt);
}

LightingPreset furnace() {
    return assemble_preset(painted(32, [](vec3) { return vec3(1000); }), std::nullopt);
}

constexpr std::array<BuiltInLighting, 6> all{{
    {"noon", noon},
    {"overcast", overcast},
    {"sunset", sunset},
    {"moonlight", moonlight},
    {"studio", studio},
    {"furnace", furnace},
}};

}  // namespace

std::span<const BuiltInLighting> built_in_lightings() {
    return all;
}

const BuiltInLighting* find_built_in_lighting(std::string_view name) {
    const auto* found = std::ranges::find(all, name, &BuiltInLighting::name);
    return found == all.end() ? nullptr : found;
}

}  // namespace gloam
