// The demo's first place: an arcade, a pool and a domed hall, for the evening sun.

#include <cmath>

#include "sample/workshop.hpp"

namespace gloam::sample {
namespace {

using glm::vec3;

constexpr Finish masonry{"masonry", {0.60f, 0.49f, 0.38f}, 0.85f, Pattern::Masonry};
constexpr Finish stone{"stone", {0.66f, 0.59f, 0.50f}, 0.8f, Pattern::Stone};
constexpr Finish tiles{"tiles", {0.52f, 0.44f, 0.37f}, 0.55f, Pattern::Tiles};
constexpr Finish wood{"wood", {0.50f, 0.27f, 0.12f}, 0.7f, Pattern::Planks};
constexpr Finish dark_wood{"dark wood", {0.30f, 0.15f, 0.07f}, 0.7f, Pattern::Stone};
constexpr Finish iron{"iron", {0.05f, 0.045f, 0.04f}, 0.5f};
constexpr Finish water{"water", {0.02f, 0.09f, 0.1f}, 0.05f, Pattern::Ripples};
constexpr Finish brass{.name = "brass", .color = {0.91f, 0.72f, 0.42f}, .roughness = 0.15f, .is_metal = true};
constexpr Finish red_glaze{"red glaze", {0.70f, 0.07f, 0.04f}, 0.15f};
constexpr Finish teal_glaze{"teal glaze", {0.05f, 0.45f, 0.42f}, 0.2f};
constexpr Finish amber_glaze{"amber glaze", {0.85f, 0.50f, 0.08f}, 0.15f};
constexpr Finish flame{.name = "flame", .color = {0, 0, 0}, .emission = {18000, 7200, 1600}};

vec3 add_pillar(Workshop& shop, vec3 base, float width, float height) {
    vec3 top = shop.stack(base, width * vec3(1.5f, 0.35f, 1.5f), stone);
    top = shop.stack(top, width * vec3(1.25f, 0.2f, 1.25f), stone);
    top = shop.stack(top, {width, height - 0.9f * width, width}, masonry);
    top = shop.stack(top, width * vec3(1.2f, 0.15f, 1.2f), stone);
    return shop.stack(top, width * vec3(1.45f, 0.2f, 1.45f), stone);
}

vec3 add_crate(Workshop& shop, vec3 base, float side) {
    const float batten = 0.12f * side;
    const float reach = (side - batten) / 2;
    shop.stack(base, {side - batten, side - batten / 2, side - batten}, wood);
    for (const float a : {-reach, reach}) {
        for (const float b : {-reach, reach}) {
            shop.stack(base + vec3(a, 0, b), {batten, side, batten}, dark_wood);
            shop.stack(base + vec3(a, reach + b, 0), {batten, batten, side - 2 * batten}, dark_wood);
            shop.stack(base + vec3(0, reach + b, a), {side - 2 * batten, batten, batten}, dark_wood);
        }
    }
    return base + vec3(0, side - batten / 2, 0);
}

void add_standing_lantern(Workshop& shop, vec3 base, float height, float radius) {
    const vec3 foot = shop.stack(shop.stack(base, radius * vec3(2.2f, 0.9f, 2.2f), stone), vec3(radius), iron);
    shop.lantern(shop.stack(foot, {radius / 3, height, radius / 3}, iron), radius, flame);
}

void add_hanging_lantern(Workshop& shop, vec3 hook, float drop, float radius) {
    const vec3 cap = hook - vec3(0, drop, 0);
    shop.stack(shop.stack(cap, radius * vec3(0.9f, 0.4f, 0.9f), iron), {0.03f, drop, 0.03f}, iron);
    shop.lantern(cap - vec3(0, 1.9f * radius, 0), radius, flame);
}

void add_arcade(Workshop& shop, float x, bool has_lanterns) {
    constexpr float bay = 4.5f;
    constexpr int courses = 6;
    constexpr float course_height = 0.27f;
    vec3 floor(x, 0, -30);
    for (const float width : {3.6f, 2.8f, 2.0f}) floor = shop.stack(floor, {width, 0.15f, 70}, stone);
    vec3 top{};
    for (int i = 0; i < 15; ++i) {
        top = add_pillar(shop, {x, floor.y, 1.5f - i * bay}, 0.7f, 3.3f);
        // Each course overhangs the one below, so that neighbouring pillars meet in a round arch.
        for (int course = 0; course < courses; ++course) {
            const float rise = (course + 0.5f) / courses;
            top = shop.stack(top, {0.7f, course_height, bay - (bay - 0.7f) * std::sqrt(1 - rise * rise)}, masonry);
        }
        shop.ball(shop.stack(top + vec3(0, 0.95f, 0), {0.6f, 0.3f, 0.6f}, stone), 0.27f, stone);
        if (has_lanterns && i < 14) add_hanging_lantern(shop, top - vec3(0, 0, bay / 2), 1.6f, 0.19f);
    }
    top = shop.stack({x, top.y, floor.z}, {0.7f, 0.6f, 65.5f}, masonry);
    shop.stack(shop.stack(top, {1.0f, 0.17f, 66}, stone), {1.35f, 0.18f, 66.5f}, stone);
}

void add_pool(Workshop& shop) {
    shop.stack({0, 0, -27}, {4, 0.12f, 38}, water);
    for (const float side : {-1.0f, 1.0f}) {
        shop.stack({2.2f * side, 0, -27}, {0.4f, 0.22f, 38.8f}, stone);
        shop.stack({0, 0, -27 + 19.2f * side}, {4, 0.22f, 0.4f}, stone);
        for (int i = 0; i < 4; ++i) add_standing_lantern(shop, {2.65f * side, 0, -8.0f - 12 * i}, 1.7f, 0.16f);
    }
}

void add_hall(Workshop& shop) {
    vec3 floor(0, 0, -76);
    for (int step = 0; step < 8; ++step) floor = shop.stack(floor, {32 - step, 0.3f, 30 - 1.2f * step}, stone);
    shop.stack(floor, {21, 8, 12}, masonry);
    for (int i = 0; i < 6; ++i) {
        const vec3 base = floor + vec3(4 * i - 10, 0, 9);
        add_pillar(shop, base, 1.1f, 8);
        if (i < 5) add_hanging_lantern(shop, base + vec3(2, 8, -1), 2.5f, 0.4f);
    }
    vec3 top = shop.stack(floor + vec3(0, 8, 0), {22, 1.2f, 20}, masonry);
    top = shop.stack(top, {23.5f, 0.5f, 21.5f}, stone);
    top = shop.stack(shop.stack(top, {14, 3.5f, 14}, masonry), {15, 0.5f, 15}, stone);
    shop.ball(top - vec3(0, 4, 0), 6.6f, teal_glaze);
    shop.ball(add_pillar(shop, top + vec3(0, 9, 0), 0.7f, 1.8f), 0.6f, amber_glaze);
    for (const float x : {-15.0f, 15.0f}) {
        const vec3 gallery = add_pillar(shop, {x, 0, -72}, 2.4f, 17);
        shop.ball(add_pillar(shop, gallery, 1.7f, 4) - vec3(0, 0.6f, 0), 1.15f, teal_glaze);
    }
}

void add_clutter(Workshop& shop) {
    shop.ball(add_crate(shop, {3.2f, 0, -4.9f}, 1.0f), 0.24f, teal_glaze);
    add_crate(shop, add_crate(shop, {4.35f, 0, -5.3f}, 1.15f), 0.75f);
    add_crate(shop, {3.65f, 0, -3.95f}, 0.6f);
    shop.ball({2.3f, 0, -4.75f}, 0.4f, amber_glaze);
    shop.ball({2.65f, 0, -4.2f}, 0.2f, red_glaze);
    add_standing_lantern(shop, {1.5f, 0, -4.2f}, 0.12f, 0.075f);
    shop.ball({-1.6f, 0, -5.3f}, 0.62f, brass);
    shop.ball({-2.42f, 0, -4.73f}, 0.4f, red_glaze);
    shop.ball({-1.8f, 0, -4.55f}, 0.22f, teal_glaze);
    shop.ball(add_crate(shop, {-4.6f, 0, -7}, 0.9f), 0.2f, amber_glaze);
    add_crate(shop, add_crate(shop, {4.5f, 0, -12}, 1.1f), 0.8f);
}

}  // namespace

void build_courtyard(Workshop& shop) {
    shop.box({-13, -1, -95}, {13, 0, 20}, tiles);
    shop.box({-13, 0, -65}, {-12.5f, 0.9f, 20}, masonry);
    shop.box({7.5f, 0, -63}, {11, 0.44f, 5}, tiles);
    shop.box({10.5f, 0, -63}, {11.1f, 5.5f, 5.1f}, masonry);
    shop.box({7.2f, 5.5f, -63}, {11, 5.9f, 5}, wood);
    add_arcade(shop, -7, false);
    add_arcade(shop, 7, true);
    add_pool(shop);
    add_hall(shop);
    add_clutter(shop);
}

}  // namespace gloam::sample
