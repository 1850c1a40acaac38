// The demo's second place: a service corridor full of pipes, and the helmet that it is seen from.

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

#include "sample/workshop.hpp"

namespace gloam::sample {
namespace {

using glm::vec2;
using glm::vec3;

constexpr Finish brick{"brick", {0.42f, 0.36f, 0.32f}, 0.9f, Pattern::Masonry};
constexpr Finish concrete{"concrete", {0.4f, 0.4f, 0.38f}, 0.85f, Pattern::Stone};
constexpr Finish flooring{"floor", {0.3f, 0.3f, 0.29f}, 0.45f, Pattern::Tiles};
constexpr Finish rust{"rust", {0.42f, 0.17f, 0.08f}, 0.6f, Pattern::Stone};
constexpr Finish paint{"paint", {0.16f, 0.3f, 0.27f}, 0.4f, Pattern::Stone};
constexpr Finish hazard{"hazard", {0.75f, 0.55f, 0.06f}, 0.5f, Pattern::Stone};
constexpr Finish planks{"planks", {0.42f, 0.28f, 0.15f}, 0.8f, Pattern::Planks};
constexpr Finish alarm{.name = "alarm", .color = {0, 0, 0}, .emission = {900, 50, 25}};
constexpr Finish rubber{"rubber", {0.05f, 0.045f, 0.04f}, 0.5f};

constexpr float half_width = 2.2f;
constexpr float height = 3.8f;
constexpr float far_end = -17;

/// With a flange at every joint.
void add_run(Workshop& shop, vec3 from, vec3 to, float radius, const Finish& finish) {
    add_pipe(shop.mesh_of(finish), from, to, radius);
    const vec3 along = glm::normalize(to - from);
    for (int joint = 0; 2.2f * joint + 1 < glm::distance(from, to); ++joint) {
        const vec3 place = from + (2.2f * joint + 1) * along;
        add_pipe(shop.mesh_of(finish), place - 0.04f * along, place + 0.04f * along, 1.3f * radius);
    }
}

void add_shell(Workshop& shop) {
    shop.box({-2.5f, -0.3f, far_end}, {2.5f, 0, 2}, flooring);
    shop.box({-2.5f, height, far_end}, {2.5f, height + 0.3f, 2}, concrete);
    for (const float z : {far_end - 0.3f, 2.0f}) shop.box({-2.5f, -0.3f, z}, {2.5f, height + 0.3f, z + 0.3f}, brick);
    for (const float side : {-1.0f, 1.0f}) {
        shop.stack({side * (half_width + 0.15f), 0, (far_end + 2) / 2}, {0.3f, height, 2 - far_end}, brick);
        for (int bay = 0; bay < 4; ++bay)
            shop.stack({side * (half_width - 0.15f), 0, -3.0f - 4 * bay}, {0.3f, height - 0.35f, 0.45f}, concrete);
    }
    for (int bay = 0; bay < 4; ++bay)
        shop.stack({0, height - 0.35f, -3.0f - 4 * bay}, {2 * half_width, 0.35f, 0.45f}, concrete);
}

void add_pipes(Workshop& shop) {
    add_run(shop, {-1.65f, 2.95f, 2}, {-1.65f, 2.95f, far_end}, 0.19f, rust);
    add_run(shop, {-1.75f, 2.45f, 2}, {-1.75f, 2.45f, far_end}, 0.09f, paint);
    add_run(shop, {1.7f, 3.1f, 2}, {1.7f, 3.1f, far_end}, 0.14f, paint);
    add_run(shop, {1.75f, 0.55f, 2}, {1.75f, 0.55f, far_end}, 0.11f, rust);
    // A screen of pipes, for the lamp behind it to shine through.
    for (int i = 0; i < 5; ++i) {
        const float x = -1.7f + 0.42f * i;
        add_run(shop, {x, 0, -8.5f}, {x, height, -8.5f}, i % 2 == 0 ? 0.11f : 0.07f, i % 3 == 0 ? paint : rust);
    }
    for (const float y : {2.35f, 2.8f}) add_run(shop, {-half_width, y, -8.2f}, {half_width, y, -8.2f}, 0.09f, rust);
}

void add_stores(Workshop& shop) {
    shop.stack(shop.stack({-1.45f, 0, -4.2f}, {1.1f, 0.9f, 1.1f}, planks), {0.7f, 0.55f, 0.7f}, planks);
    shop.stack({1.3f, 0, -12}, {0.9f, 1.9f, 0.6f}, paint);
    for (const vec3 base : {vec3(1.15f, 0, -4.6f), vec3(1.3f, 0, -5.4f), vec3(-0.9f, 0, -6.4f)}) {
        add_pipe(shop.mesh_of(hazard), base, base + vec3(0, 0.9f, 0), 0.29f);
        for (const float y : {0.28f, 0.6f})
            add_pipe(shop.mesh_of(hazard), base + vec3(0, y, 0), base + vec3(0, y + 0.03f, 0), 0.31f);
    }
    shop.ball({half_width - 0.36f, 2.2f, -6.85f}, 0.07f, alarm);
}

}  // namespace

void build_facility(Workshop& shop) {
    add_shell(shop);
    add_pipes(shop);
    add_stores(shop);
}

void build_visor(Workshop& shop) {
    // From the rim of the opening outwards, curving back towards the wearer.
    add_grid(shop.mesh_of(rubber), {96, 6}, [](vec2 at) {
        const vec2 round(std::cos(2 * std::numbers::pi * at.x), -std::sin(2 * std::numbers::pi * at.x));
        vec2 rim = glm::sign(round) * glm::pow(glm::abs(round), vec2(0.4f)) * vec2(0.142f, 0.079f);
        if (rim.y < 0) rim.y += 0.017f * std::exp(-rim.x * rim.x / 0.0012f);  // for the nose
        return Vertex{.position = {rim * (1 + 1.5f * at.y * at.y), -0.12f + 0.07f * at.y},
                      .normal = glm::normalize(vec3(-round * (1.2f - at.y), 0.5f))};
    });
}

}  // namespace gloam::sample
