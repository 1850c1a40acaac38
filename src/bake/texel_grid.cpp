#include "bake/texel_grid.hpp"

#include "bake/tracer.hpp"
#include "base/parallel.hpp"

namespace gloam::bake {
namespace {

// In texels.
constexpr float traced_within = 0.72f;  ///< of a chart, so that each has one
constexpr float inset = 0.02f;          ///< from a triangle's edges, where other surfaces begin
constexpr float covered_within = 0.2f;

glm::vec3 barycentric(const Corners2& corners, glm::vec2 point) {
    const glm::vec2 first = corners[1] - corners[0];
    const glm::vec2 second = corners[2] - corners[0];
    const float area = cross(first, second);
    if (std::abs(area) < 1e-12f) return glm::vec3(1 / 3.0f);
    const glm::vec2 weights = glm::vec2(cross(point - corners[0], second), cross(first, point - corners[0])) / area;
    return {1 - weights.x - weights.y, weights};
}

/// The nearest place on a triangle, with its distance.
Hit nearest_place(int triangle, const Corners2& corners, glm::vec2 point) {
    glm::vec3 weights = barycentric(corners, point);
    float distance = 0;
    if (std::min({weights.x, weights.y, weights.z}) < 0 || area_of(corners) < 1e-12f) {
        distance = std::numeric_limits<float>::max();
        for (int i = 0; i < 3; ++i) {
            const glm::vec2 edge = corners[(i + 1) % 3] - corners[i];
            const float along =
                std::clamp(glm::dot(point - corners[i], edge) / (glm::dot(edge, edge) + 1e-20f), 0.0f, 1.0f);
            const float away = glm::distance(point, corners[i] + edge * along);
            if (away >= distance) continue;
            distance = away;
            weights = glm::vec3(0);
            weights[i] = 1 - along;
            weights[(i + 1) % 3] = along;
        }
    }
    for (int i = 0; i < 3; ++i) {
        const float per_texel =
            glm::distance(corners[(i + 1) % 3], corners[(i + 2) % 3]) / (2 * area_of(corners) + 1e-12f);
        weights[i] = std::max(weights[i], std::min(inset * per_texel, 0.3f));
    }
    return {triangle, glm::vec2(weights.y, weights.z) / (weights.x + weights.y + weights.z), distance};
}

/// Whether it sees only the insides of things. Two-sided walls that stand on this floor may make a room, unless
/// they are closed below too, or too close together to stand between.
bool is_buried(const World& world, const Receiver& receiver) {
    constexpr int rays = 12;
    constexpr float smallest_room = 2;
    for (int i = 0; i < rays; ++i) {
        const glm::vec3 direction = around(receiver.normal, std::sqrt((i + 0.5f) / rays), i * 0.618034f);
        const Hit hit = world.nearest_wall({receiver.position, direction});
        if (!hit || glm::dot(direction, world.triangle(hit.triangle).normal) < 0) return false;
        const Surface& wall = world.surface(hit.triangle);
        if (wall.is_two_sided && !wall.is_closed && hit.distance > smallest_room) return false;
    }
    return true;
}

void for_each_row(Extent size, const BakeControl& control, const auto& visit) {
    parallel_for(size.height, [&](int y) {
        control.throw_if_stopped();
        for (int x = 0; x < size.width; ++x) visit(y * size.width + x, x, y);
    });
}

}  // namespace

bool is_walled_off(const World& world, const Hit& a, const Hit& b) {
    const Triangle& ours = world.triangle(a.triangle);
    const Triangle& theirs = world.triangle(b.triangle);
    const glm::vec3 step = world.position(b) - world.position(a);
    // The ray must clear the surface's own curve, and meet a wall that stops a hair above it.
    const float lift =
        ours.margin + 0.05f * glm::length(step) + std::abs(glm::dot(theirs.normal - ours.normal, step)) / 2;
    const glm::vec3 way = step + (theirs.normal - ours.normal) * lift;
    const float length = glm::length(way);
    return length > 0 && world.nearest_wall({world.position(a) + ours.normal * lift, way / length, length});
}

TexelGrid::TexelGrid(const World& world, const Atlas& atlas, Extent size, const BakeControl& control)
    : atlas_(atlas), size_(size), charts_(size.area(), -1), flags_(size.area()) {
    const std::vector<Hit> places = claim_pixels();
    find_walls(world, places, control);
    find_hidden(world, places, control);
}

std::vector<Hit> TexelGrid::claim_pixels() {
    std::vector<Hit> places(size_.area(), {.distance = std::numeric_limits<float>::max()});
    for (int i = 0; i < atlas_.triangles.count; ++i) {
        if (atlas_.charts[i] < 0) continue;
        const Corners2 corners = scaled(atlas_.corners[i], to_vec2(size_));
        for_each_cell(corners, 1, size_, [&](int x, int y) {
            const int pixel = y * size_.width + x;
            if (places[pixel].distance == 0) return;
            const Hit place = nearest_place(atlas_.triangles.first + i, corners, glm::vec2(x, y) + 0.5f);
            if (place.distance >= places[pixel].distance) return;
            places[pixel] = place;
            charts_[pixel] = atlas_.charts[i];
        });
    }
    for (int pixel = 0; pixel < std::ssize(places); ++pixel) {
        if (places[pixel].distance > traced_within) continue;
        flags_[pixel] = traced;
        texels_.push_back({pixel, places[pixel].triangle, places[pixel].weights});
    }
    return places;
}

void TexelGrid::find_walls(const World& world, std::span<const Hit> places, const BakeControl& control) {
    std::vector<std::uint8_t> next = flags_;
    for_each_row(size_, control, [&](int pixel, int x, int y) {
        const auto join = [&](int other, std::uint8_t link, std::uint8_t wall) {
            if (!has(pixel, traced) || !has(other, traced) || charts_[other] != charts_[pixel]) return;
            next[pixel] |= is_walled_off(world, places[pixel], places[other]) ? wall : link;
        };
        if (x + 1 < size_.width) join(pixel + 1, link_right, wall_right);
        if (y + 1 < size_.height) join(pixel + size_.width, link_down, wall_down);
    });
    flags_ = next;
}

void TexelGrid::find_hidden(const World& world, std::span<const Hit> places, const BakeControl& control) {
    std::vector<bool> is_near_wall(flags_.size());
    for (const Texel& texel : texels_) {
        if (!has(texel.pixel, wall_right | wall_down)) continue;
        around_pixel(texel.pixel, 3, [&](int other) { is_near_wall[other] = true; });
    }
    for_each_row(size_, control, [&](int pixel, int, int) {
        if (!has(pixel, traced)) return;
        const Hit& place = places[pixel];
        const Triangle& triangle = world.triangle(place.triangle);
        const Receiver receiver{world.position(place) + triangle.normal * triangle.margin, triangle.normal};
        const float texels = area_of(atlas_.corners_of(place.triangle)) * size_.area();
        const float texel_size = std::sqrt(triangle.area / std::max(texels, 1e-3f));
        if (world.nearest_wall({receiver.position, triangle.normal, covered_within * texel_size}) ||
            (is_near_wall[pixel] && is_buried(world, receiver))) {
            flags_[pixel] |= hidden;
        }
    });
    for (const Texel& texel : texels_) {
        const int pixel = texel.pixel;
        if (has(pixel, link_right) && has(pixel, hidden) != has(pixel + 1, hidden))
            flags_[pixel] ^= link_right | wall_right;
        if (has(pixel, link_down) && has(pixel, hidden) != has(pixel + size_.width, hidden)) {
            flags_[pixel] ^= link_down | wall_down;
        }
    }
    for (const Texel& texel : texels_) {
        bool is_roomy = true;
        around_pixel(texel.pixel, 1, [&](int other) { is_roomy = is_roomy && !has(other, wall_right | wall_down); });
        if (is_roomy) flags_[texel.pixel] |= roomy;
    }
}

Hit TexelGrid::place(const Texel& texel, glm::vec2 random) const {
    if (!has(texel.pixel, roomy)) return {texel.triangle, texel.weights};
    const Corners2& corners = atlas_.corners_of(texel.triangle);
    const glm::vec3 shift = barycentric(corners, corners[0] + (random - 0.5f) / to_vec2(size_)) - glm::vec3(1, 0, 0);
    // It is cut short alike on both sides, so that the mean stays at the centre.
    const glm::vec3 room = glm::vec3(1 - texel.weights.x - texel.weights.y, texel.weights) / (glm::abs(shift) + 1e-9f);
    const float share = std::min({1.0f, 0.9f * room.x, 0.9f * room.y, 0.9f * room.z});
    return {texel.triangle, texel.weights + glm::vec2(shift.y, shift.z) * share};
}

}  // namespace gloam::bake
