#include "render/shadow_plan.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>

namespace gloam::render {
namespace {

constexpr int cascade_side = 2048;
constexpr int spot_side = 1024;
constexpr int face_side = 512;
constexpr int atlas_width = 4096;
/// Texels, for the cascades together, and again for the other views.
constexpr std::size_t budget = std::size_t{atlas_width} * atlas_width;

/// Looks along the light at the part of `casters` that is within `wanted`. Both are in the light's space.
ShadowView parallel_view(const glm::mat4& light_from_world, const Box& casters, const Box& wanted) {
    const glm::vec2 low = glm::max(glm::vec2(casters.low), glm::vec2(wanted.low));
    const glm::vec2 high = glm::max(glm::min(glm::vec2(casters.high), glm::vec2(wanted.high)), low);
    // The margin is for the filter and for the lift off the surface.
    const float width = 1.02f * std::max({high.x - low.x, high.y - low.y, 1e-4f});
    const float depth = casters.high.z - casters.low.z + 0.2f * width;
    const Lens lens{.half_size = glm::vec2(width / 2), .far = depth};
    const glm::vec3 eye((low + high) / 2.0f, casters.high.z + 0.1f * width);
    return {.clip_from_world = lens.clip_from_view() * glm::translate(glm::mat4(1), -eye) * light_from_world,
            .side = cascade_side,
            .width = {width, 0}};
}

std::vector<ShadowView> cascades(const Light& light, const ShadowScope& scope) {
    const glm::mat4 light_from_world = glm::inverse(facing({}, light.direction()));
    Box casters;
    casters.add(scope.casters, light_from_world);
    // Each is the same multiple of the one before, and none is spent on the first few centimetres.
    const float ratio = scope.farthest / std::max(scope.nearest, std::min(scope.farthest / 100, 1.0f));
    const int count = std::clamp(static_cast<int>(std::ceil(std::log2(ratio) / 1.5f)), 1, 4);
    std::vector<ShadowView> views;
    float start = scope.nearest;
    for (int i = 1; i <= count; ++i) {
        const float end = scope.farthest * std::pow(ratio, static_cast<float>(i - count) / count);
        views.push_back(parallel_view(light_from_world, casters,
                                      scope.lens.slice(start, end, light_from_world * scope.world_from_view)));
        views.back().reach = start = end;
    }
    return views;
}

ShadowView cone_view(const glm::mat4& world_from_light, float tangent, int side) {
    const Lens lens{.growth = glm::vec2(1.04f * tangent), .near = 0.005f};
    return {.clip_from_world = lens.clip_from_view() * glm::inverse(world_from_light),
            .side = side,
            .width = {0, 2 * lens.growth.x}};
}

}  // namespace

std::vector<ShadowView> shadow_views(const Light& light, const ShadowScope& scope) {
    constexpr float widest_spot = 1.1f;  // radians; beyond it one view wastes most of its texels
    if (!light.shadows || scope.casters.empty() || scope.farthest <= 0) return {};
    if (light.kind == LightKind::Directional) return cascades(light, scope);
    if (light.kind == LightKind::Spot && light.outer_angle < widest_spot)
        return {cone_view(light.world_from_light, std::tan(std::max(light.outer_angle, 1e-3f)), spot_side)};
    // An area light often lies on the surface of its lamp.
    const glm::vec3 eye = light.position() + (light.kind == LightKind::Area ? 0.002f : 0) * light.direction();
    std::vector<ShadowView> faces;
    faces.reserve(6);
    for (int face = 0; face < 6; ++face)
        faces.push_back(cone_view(facing(eye, glm::mat3(face % 2 == 0 ? 1 : -1)[face / 2]), 1, face_side));
    return faces;
}

ShadowView whole_view(const Light& light, const Box& casters) {
    const glm::mat4 light_from_world = glm::inverse(facing({}, light.direction()));
    Box turned;
    turned.add(casters, light_from_world);
    return parallel_view(light_from_world, turned, turned);
}

Extent pack(std::vector<ShadowView>& views) {
    for (const bool is_parallel : {true, false}) {
        const auto is_of_kind = [&](const ShadowView& view) { return (view.width.y == 0) == is_parallel; };
        std::size_t texels = 0;
        for (const ShadowView& view : views) texels += is_of_kind(view) ? Extent{view.side, view.side}.area() : 0;
        int halvings = 0;
        while (texels >> 2 * halvings > (is_parallel ? budget + budget / 4 : budget)) ++halvings;
        for (ShadowView& view : views) view.side >>= is_of_kind(view) ? halvings : 0;
    }
    // Rows of tiles, the largest first.
    std::vector<ShadowView*> order;
    order.reserve(views.size());
    for (ShadowView& view : views) order.push_back(&view);
    std::ranges::stable_sort(order, std::greater(), &ShadowView::side);
    Extent atlas{1, 1};
    glm::ivec2 next(0);
    for (ShadowView* view : order) {
        if (next.x + view->side > atlas_width) next = {0, atlas.height};
        view->corner = next;
        next.x += view->side;
        atlas = {std::max(atlas.width, next.x), std::max(atlas.height, next.y + view->side)};
    }
    return atlas;
}

ShadowViewData data_of(const ShadowView& view, Extent atlas) {
    const glm::vec2 texels(atlas.width, atlas.height);
    const glm::vec2 corner = glm::vec2(view.corner) / texels;
    const glm::vec2 size = glm::vec2(view.side) / texels;
    const glm::mat4 atlas_from_clip =
        glm::scale(glm::translate(glm::mat4(1), {corner + size / 2.0f, 0}), {size / 2.0f, 1});
    return {.atlas_from_world = atlas_from_clip * view.clip_from_world,
            .tile = {corner + 0.5f / texels, corner + size - 0.5f / texels},
            .texel = view.width / static_cast<float>(view.side)};
}

}  // namespace gloam::render
