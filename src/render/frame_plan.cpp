#include "render/frame_plan.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "color/exposure.hpp"
#include "render/light_clusters.hpp"

namespace gloam::render {
namespace {

/// The fog's grid has a cell for this many pixels each way, within these bounds.
constexpr int froxel_pixels = 6;
constexpr Extent most_froxels{240, 160};
constexpr int froxel_slices = 96;

GlslHarmonics for_glsl(const Harmonics& harmonics) {
    GlslHarmonics padded;
    std::ranges::transform(harmonics, padded.begin(), [](glm::vec3 term) { return glm::vec4(term, 0); });
    return padded;
}

Light as_light(const Sun& sun) {
    return {.kind = LightKind::Directional,
            .world_from_light = facing({}, -sun.direction),
            .intensity = sun.color * sun.lux};
}

LightData data_of(const Light& light) {
    const glm::vec2 half_size = light.kind == LightKind::Area ? light.size / 2.0f : glm::vec2(0);
    return {.position = light.position(),
            .kind = static_cast<float>(light.kind),
            .direction = light.direction(),
            .range = light.kind == LightKind::Directional ? 0 : light.range,
            .intensity = light.intensity,
            .across = half_size.x * light.world_from_light[0],
            .up = half_size.y * light.world_from_light[1],
            .cascade_ends = glm::vec3(std::numeric_limits<float>::max()),
            .is_baked = light.on_camera ? 0.0f : 1.0f,
            .cone = light.cone()};
}

FrameData frame_data(const Scene& scene, const View& view, const RenderTarget& target, const Lens& lens) {
    const LightingPreset* preset = scene.sky.preset.get();
    const Fog& fog = scene.fog;
    const bool has_fog = !fog.empty() && view.shading == Shading::Full;
    const Extent cells = target.size.divided(froxel_pixels);
    const glm::ivec3 froxels(std::clamp(cells.width, 32, most_froxels.width),
                             std::clamp(cells.height, 32, most_froxels.height), froxel_slices);
    return {.world_from_view = view.camera.world_from_camera,
            .preset_from_world = glm::transpose(scene.sky.world_from_preset()),
            .lens = {lens.half_size, lens.growth},
            .harmonics = for_glsl(preset != nullptr ? preset->harmonics : Harmonics{}),
            .fog_albedo = fog.medium.albedo,
            .fog_density = fog.medium.density,
            .froxels = has_fog ? froxels : glm::ivec3(1, 1, 0),
            .fog_distance = has_fog ? fog.distance : 0,
            .size = target.size,
            .near = lens.near,
            .far = lens.far,
            .fog_height = fog.height,
            .fog_falloff = fog.height_falloff,
            .fog_anisotropy = fog.anisotropy,
            .fog_ambient = fog.ambient,
            .specular_unit = preset != nullptr ? preset->specular.unit : 0,
            .background_unit = preset != nullptr ? preset->background.unit : 0,
            .background_scale = std::exp2(scene.sky.background_stops),
            .background_blur = scene.sky.background_blur,
            .white = white_at_ev100(view.ev100),
            .picture_unit = view.exposed ? white_at_ev100(view.ev100) : luminance_unit,
            .time = static_cast<float>(view.time),
            // Several samples resolve finer detail than a pixel.
            .texture_bias = view.first_sample + view.samples > 1 ? -1.25f : 0,
            .shading = static_cast<int>(view.shading),
            .volume_count = static_cast<int>(fog.volumes.size()),
            .sun = -1,
            .unbaked_shadow = -1,
            .sun_disc = view.sun_disc ? 1u : 0u,
            .plain_materials = view.plain_materials ? 1u : 0u};
}

}  // namespace

Harmonics light_at(std::span<const LightProbe> probes, glm::vec3 position, bool indirect_only) {
    constexpr std::size_t blended = 8;
    std::vector<std::pair<float, const LightProbe*>> nearest;
    for (const LightProbe& probe : probes)
        nearest.emplace_back(glm::distance(probe.position, position) + 1e-4f, &probe);
    const std::size_t sorted = std::min(nearest.size(), blended + 1);
    std::partial_sort(nearest.begin(), nearest.begin() + sorted, nearest.end());
    // Weights reach 0 at the first probe left out, so light does not jump as something moves (Franke and Nielson 1980).
    const float limit = sorted > blended ? 1 / (1.001f * nearest[blended].first) : 0;
    Harmonics sum{};
    float total = 0;
    for (const auto& [distance, probe] : std::span(nearest).first(std::min(sorted, blended))) {
        const float weight = std::pow(1 / distance - limit, 2.0f);
        for (std::size_t i = 0; i < sum.size(); ++i)
            sum[i] += weight * (probe->indirect[i] + (indirect_only ? glm::vec3(0) : probe->direct[i]));
        total += weight;
    }
    for (glm::vec3& term : sum) term /= std::max(total, 1e-30f);
    return sum;
}

FramePlan::FramePlan(const DeviceScene& scene, const View& view, const RenderTarget& target) {
    const glm::mat4 view_from_world = glm::inverse(view.camera.world_from_camera);
    Box seen;
    seen.add(scene.scene.bounds(), view_from_world);
    const Lens lens = Lens::of(view.camera, target.shape(), seen);
    clip_from_world = lens.clip_from_view() * view_from_world;
    frame = frame_data(scene.scene, view, target, lens);
    camera = {.vertical_fov = view.camera.vertical_fov, .near = view.camera.near, .view_from_world = view_from_world};
    if (!seen.empty()) camera.far = std::max(camera.far, -2 * seen.low.z);

    for (const FogVolume& volume : scene.scene.fog.volumes) {
        volumes.push_back({glm::inverse(volume.world_from_volume), volume.medium.albedo, volume.medium.density,
                           volume.softness, volume.is_round ? 1.0f : 0.0f});
    }
    const ShadowScope scope = place_draws(scene, view, lens);
    if (view.shading == Shading::Full) add_lights(scene, view, scope);
    clusters = cluster_lights(lights, lens, view_from_world);
    atlas = pack(shadows);
}

ShadowScope FramePlan::place_draws(const DeviceScene& scene, const View& view, const Lens& lens) {
    ShadowScope scope{.world_from_view = frame.world_from_view, .lens = lens};
    Box visible;
    std::vector<float> depths;
    for (const Draw& draw : scene.draws) {
        const glm::mat4 transform = draw.placement->on_camera ? frame.world_from_view * draw.transform : draw.transform;
        const glm::mat3 normals = normal_matrix(transform);
        const float size =
            std::max({glm::length(normals[0]), glm::length(normals[1]), glm::length(normals[2]), 1e-30f});
        DrawData& data = draws.emplace_back(DrawData{transform, glm::mat4(normals / size)});
        data.normal_matrix[3][3] = glm::determinant(glm::mat3(transform)) < 0 ? -1 : 1;

        const glm::vec4 center = transform * glm::vec4(draw.bounds.center(), 1);
        depths.push_back(-(camera.view_from_world * center).z);
        const bool is_unbaked = scene.baked && draw.lightmap == VK_NULL_HANDLE;
        if (draw.placement->shadows) scope.casters.add(draw.bounds, transform);
        if (draw.placement->shadows && is_unbaked) unbaked_casters_.add(draw.bounds, transform);
        if (!may_be_seen(draw.bounds, clip_from_world * transform)) continue;
        if (is_unbaked)
            data.probe = for_glsl(light_at(scene.baked->probes, center, view.shading == Shading::IndirectOnly));
        visible.add(draw.bounds, camera.view_from_world * transform);
        const bool blends = scene.materials[draw.material].source->alpha_mode == AlphaMode::Blend;
        (blends ? blended : opaque).push_back(static_cast<std::uint32_t>(draws.size() - 1));
    }
    std::ranges::stable_sort(opaque, std::less(), [&](std::uint32_t i) { return depths[i]; });
    std::ranges::stable_sort(blended, std::greater(), [&](std::uint32_t i) { return depths[i]; });

    if (frame.fog_distance > 0) visible.add(Box{{0, 0, -frame.fog_distance}, {0, 0, 0}});
    if (visible.empty()) return scope;
    scope.nearest = std::max(-visible.high.z, 0.0f);
    scope.farthest = -visible.low.z;
    return scope;
}

void FramePlan::add_lights(const DeviceScene& scene, const View& view, const ShadowScope& scope) {
    const auto add = [&](const Light& light) -> LightData& {
        const std::vector<ShadowView> views = shadow_views(light, scope);
        LightData& data = lights.emplace_back(data_of(light));
        data.first_shadow = static_cast<float>(shadows.size());
        data.shadow_count = static_cast<float>(views.size());
        for (int i = 0; light.kind == LightKind::Directional && i + 1 < std::ssize(views); ++i)
            data.cascade_ends[i] = views[i].reach;
        shadows.insert(shadows.end(), views.begin(), views.end());
        return data;
    };
    // Lamps come first, so that their views keep their places in the list while cascades come and go.
    for (Light light : scene.scene.lights) {
        if (light.on_camera) light.world_from_light = view.camera.world_from_camera * light.world_from_light;
        const Box reach{light.position() - light.range, light.position() + light.range};
        const bool has_range = light.kind != LightKind::Directional && light.range > 0;
        if (light.intensity != glm::vec3(0) && (!has_range || may_be_seen(reach, clip_from_world))) add(light);
    }
    if (const std::optional<Sun> sun = scene.scene.sky.sun()) {
        frame.sun = static_cast<int>(lights.size());
        add(as_light(*sun)).radius = glm::radians(sun->diameter) / 2;
        if (!unbaked_casters_.empty()) {
            frame.unbaked_shadow = static_cast<int>(shadows.size());
            shadows.emplace_back(whole_view(as_light(*sun), unbaked_casters_)).unbaked_only = true;
        }
    }
}

PassConstants FramePlan::constants(int sample_index) const {
    // Roberts's R2 sequence fills a square evenly at any length, and the golden ratio a line.
    const glm::dvec3 steps(0.7548776662466927, 0.5698402909980532, 0.6180339887498949);
    const glm::vec3 jitter = glm::fract(0.5 + steps * static_cast<double>(sample_index)) - 0.5;
    const double turn = std::numbers::pi / 2 * (0.5 + jitter.z);
    const glm::vec3 shift(-2 * jitter.x / frame.size.width, -2 * jitter.y / frame.size.height, 0);
    return {
        glm::translate(glm::mat4(1), shift) * clip_from_world, jitter, sample_index, {std::cos(turn), std::sin(turn)}};
}

}  // namespace gloam::render
