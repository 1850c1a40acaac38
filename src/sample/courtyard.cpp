#include "sample/courtyard.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace gloam::sample {
namespace {

using glm::vec3;

constexpr Material masonry{.albedo = {0.60f, 0.49f, 0.38f}, .finish = Finish::Masonry};
constexpr Material stone{.albedo = {0.66f, 0.59f, 0.50f}, .finish = Finish::Stone};
constexpr Material tiles{.albedo = {0.52f, 0.44f, 0.37f}, .finish = Finish::Tiles};
constexpr Material wood{.albedo = {0.50f, 0.27f, 0.12f}, .finish = Finish::Planks};
constexpr Material dark_wood{.albedo = {0.30f, 0.15f, 0.07f}, .finish = Finish::Stone};
constexpr Material iron{.albedo = {0.05f, 0.045f, 0.04f}};
constexpr Material water{.albedo = {0.01f, 0.07f, 0.08f}, .finish = Finish::Water};
constexpr Material mirror{.albedo = {0.85f, 0.62f, 0.36f}, .finish = Finish::Mirror};
constexpr Material red_glaze{.albedo = {0.70f, 0.07f, 0.04f}, .finish = Finish::Glazed};
constexpr Material teal_glaze{.albedo = {0.05f, 0.45f, 0.42f}, .finish = Finish::Glazed};
constexpr Material amber_glaze{.albedo = {0.85f, 0.50f, 0.08f}, .finish = Finish::Glazed};
constexpr Material flame{.albedo = {0, 0, 0}, .emission = {40, 16, 3.5f}};

/// Stands a box on the middle of its base, and returns the middle of its top for the next one.
vec3 stack(Scene& scene, vec3 base, vec3 size, const Material& material) {
    const vec3 low = base - vec3(size.x, 0, size.z) / 2.0f;
    scene.boxes.push_back({low, low + size, material});
    return base + vec3(0, size.y, 0);
}

void add_ball(Scene& scene, vec3 base, float radius, const Material& material) {
    scene.spheres.push_back({base + vec3(0, radius, 0), radius, material});
}

vec3 add_pillar(Scene& scene, vec3 base, float width, float height) {
    vec3 top = stack(scene, base, width * vec3(1.5f, 0.35f, 1.5f), stone);
    top = stack(scene, top, width * vec3(1.25f, 0.2f, 1.25f), stone);
    top = stack(scene, top, {width, height - 0.9f * width, width}, masonry);
    top = stack(scene, top, width * vec3(1.2f, 0.15f, 1.2f), stone);
    return stack(scene, top, width * vec3(1.45f, 0.2f, 1.45f), stone);
}

vec3 add_crate(Scene& scene, vec3 base, float side) {
    const float batten = 0.12f * side;
    const float reach = (side - batten) / 2;
    stack(scene, base, {side - batten, side - batten / 2, side - batten}, wood);
    for (const float a : {-reach, reach}) {
        for (const float b : {-reach, reach}) {
            stack(scene, base + vec3(a, 0, b), {batten, side, batten}, dark_wood);
            stack(scene, base + vec3(a, reach + b, 0), {batten, batten, side - 2 * batten}, dark_wood);
            stack(scene, base + vec3(0, reach + b, a), {side - 2 * batten, batten, batten}, dark_wood);
        }
    }
    return base + vec3(0, side - batten / 2, 0);
}

void add_standing_lantern(Scene& scene, vec3 base, float height, float radius) {
    const vec3 foot = stack(scene, stack(scene, base, radius * vec3(2.2f, 0.9f, 2.2f), stone), vec3(radius), iron);
    add_ball(scene, stack(scene, foot, {radius / 3, height, radius / 3}, iron), radius, flame);
}

void add_hanging_lantern(Scene& scene, vec3 hook, float drop, float radius) {
    const vec3 cap = hook - vec3(0, drop, 0);
    stack(scene, stack(scene, cap, radius * vec3(0.9f, 0.4f, 0.9f), iron), {0.03f, drop, 0.03f}, iron);
    add_ball(scene, cap - vec3(0, 1.9f * radius, 0), radius, flame);
}

void add_arcade(Scene& scene, float x, bool has_lanterns) {
    constexpr float bay = 4.5f;
    constexpr int courses = 6;
    constexpr float course_height = 0.27f;
    vec3 floor(x, 0, -30);
    for (const float width : {3.6f, 2.8f, 2.0f}) floor = stack(scene, floor, {width, 0.15f, 70}, stone);
    vec3 top{};
    for (int i = 0; i < 15; ++i) {
        top = add_pillar(scene, {x, floor.y, 1.5f - i * bay}, 0.7f, 3.3f);
        // Each course overhangs the one below, so that neighbouring pillars meet in a round arch.
        for (int course = 0; course < courses; ++course) {
            const float rise = (course + 0.5f) / courses;
            top = stack(scene, top, {0.7f, course_height, bay - (bay - 0.7f) * std::sqrt(1 - rise * rise)}, masonry);
        }
        add_ball(scene, stack(scene, top + vec3(0, 0.95f, 0), {0.6f, 0.3f, 0.6f}, stone), 0.27f, stone);
        if (has_lanterns && i < 14) add_hanging_lantern(scene, top - vec3(0, 0, bay / 2), 1.6f, 0.19f);
    }
    top = stack(scene, {x, top.y, floor.z}, {0.7f, 0.6f, 65.5f}, masonry);
    stack(scene, stack(scene, top, {1.0f, 0.17f, 66}, stone), {1.35f, 0.18f, 66.5f}, stone);
}

void add_pool(Scene& scene) {
    stack(scene, {0, 0, -27}, {4, 0.12f, 38}, water);
    for (const float side : {-1.0f, 1.0f}) {
        stack(scene, {2.2f * side, 0, -27}, {0.4f, 0.22f, 38.8f}, stone);
        stack(scene, {0, 0, -27 + 19.2f * side}, {4, 0.22f, 0.4f}, stone);
        for (int i = 0; i < 4; ++i) add_standing_lantern(scene, {2.65f * side, 0, -8.0f - 12 * i}, 1.7f, 0.16f);
    }
}

void add_hall(Scene& scene) {
    vec3 floor(0, 0, -76);
    for (int step = 0; step < 8; ++step) floor = stack(scene, floor, {32 - step, 0.3f, 30 - 1.2f * step}, stone);
    stack(scene, floor, {21, 8, 12}, masonry);
    for (int i = 0; i < 6; ++i) {
        const vec3 base = floor + vec3(4 * i - 10, 0, 9);
        add_pillar(scene, base, 1.1f, 8);
        if (i < 5) add_hanging_lantern(scene, base + vec3(2, 8, -1), 2.5f, 0.4f);
    }
    vec3 top = stack(scene, floor + vec3(0, 8, 0), {22, 1.2f, 20}, masonry);
    top = stack(scene, top, {23.5f, 0.5f, 21.5f}, stone);
    top = stack(scene, stack(scene, top, {14, 3.5f, 14}, masonry), {15, 0.5f, 15}, stone);
    add_ball(scene, top - vec3(0, 4, 0), 6.6f, teal_glaze);
    add_ball(scene, add_pillar(scene, top + vec3(0, 9, 0), 0.7f, 1.8f), 0.6f, amber_glaze);
    for (const float x : {-15.0f, 15.0f}) {
        const vec3 gallery = add_pillar(scene, {x, 0, -72}, 2.4f, 17);
        add_ball(scene, add_pillar(scene, gallery, 1.7f, 4) - vec3(0, 0.6f, 0), 1.15f, teal_glaze);
    }
}

void add_clutter(Scene& scene) {
    add_ball(scene, add_crate(scene, {3.2f, 0, -4.9f}, 1.0f), 0.24f, teal_glaze);
    add_crate(scene, add_crate(scene, {4.35f, 0, -5.3f}, 1.15f), 0.75f);
    add_crate(scene, {3.65f, 0, -3.95f}, 0.6f);
    add_ball(scene, {2.3f, 0, -4.75f}, 0.4f, amber_glaze);
    add_ball(scene, {2.65f, 0, -4.2f}, 0.2f, red_glaze);
    add_standing_lantern(scene, {1.5f, 0, -4.2f}, 0.12f, 0.075f);
    add_ball(scene, {-1.6f, 0, -5.3f}, 0.62f, mirror);
    add_ball(scene, {-2.42f, 0, -4.73f}, 0.4f, red_glaze);
    add_ball(scene, {-1.8f, 0, -4.55f}, 0.22f, teal_glaze);
    add_ball(scene, add_crate(scene, {-4.6f, 0, -7}, 0.9f), 0.2f, amber_glaze);
    add_crate(scene, add_crate(scene, {4.5f, 0, -12}, 1.1f), 0.8f);
}

}  // namespace

Scene courtyard() {
    Scene scene;
    scene.boxes.push_back({{-13, -1, -95}, {13, 0, 20}, tiles});
    scene.boxes.push_back({{-13, 0, -65}, {-12.5f, 0.9f, 20}, masonry});
    scene.boxes.push_back({{7.5f, 0, -63}, {11, 0.45f, 5}, tiles});
    scene.boxes.push_back({{10.5f, 0, -63}, {11, 5.5f, 5}, masonry});
    scene.boxes.push_back({{7.2f, 5.5f, -63}, {11, 5.9f, 5}, wood});
    add_arcade(scene, -7, false);
    add_arcade(scene, 7, true);
    add_pool(scene);
    add_hall(scene);
    add_clutter(scene);
    return scene;
}

Camera courtyard_camera() {
    return {.view_from_world = glm::lookAt(vec3(0.7f, 1.6f, 0), vec3(-0.6f, 2.4f, -30), vec3(0, 1, 0))};
}

}  // namespace gloam::sample
