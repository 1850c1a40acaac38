#include "sample/shapes.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace gloam::sample {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float pi = std::numbers::pi_v<float>;

}  // namespace

void add_grid(Mesh& mesh, glm::ivec2 cells, const std::function<Vertex(glm::vec2)>& point) {
    const auto row = static_cast<std::uint32_t>(cells.x + 1);
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.bounds.add(mesh.vertices.emplace_back(point(vec2(x, y) / vec2(cells))).position);
            if (x > 0 && y > 0)
                mesh.indices.insert(mesh.indices.end(),
                                    {here - row - 1, here - row, here, here - row - 1, here, here - 1});
        }
    }
}

void add_quad(Mesh& mesh, vec3 center, vec3 across, vec3 up) {
    add_grid(mesh, {1, 1}, [&](vec2 at) {
        const vec3 position = center + (2 * at.x - 1) * across + (2 * at.y - 1) * up;
        // By position, so that a pattern runs on across neighbours.
        const vec2 uv(glm::dot(position, glm::normalize(across)), -glm::dot(position, glm::normalize(up)));
        return Vertex{.position = position, .normal = glm::normalize(glm::cross(across, up)), .uv = {uv}};
    });
}

void add_box(Mesh& mesh, const Box& box) {
    const vec3 half = (box.high - box.low) / 2.0f;
    for (int face = 0; face < 6; ++face) {
        const glm::mat3 axes = facing({}, glm::mat3(face % 2 == 0 ? 1 : -1)[face / 2]);
        add_quad(mesh, box.center() + axes[2] * half, axes[0] * half, axes[1] * half);
    }
}

void add_sphere(Mesh& mesh, vec3 center, float radius, int segments) {
    add_grid(mesh, {segments, segments / 2}, [&](vec2 at) {
        const float ring = at.y < 1 ? std::sin(pi * at.y) : 0;
        const float turn = 2 * pi * glm::fract(at.x);
        const vec3 normal(ring * std::sin(turn), -std::cos(pi * at.y), ring * std::cos(turn));
        return Vertex{.position = center + radius * normal, .normal = normal, .uv = {pi * radius * vec2(2, -1) * at}};
    });
}

void add_pipe(Mesh& mesh, vec3 from, vec3 to, float radius) {
    constexpr int segments = 16;
    const glm::mat3 axes = facing({}, from - to);
    const auto outwards = [&](float turn) { return axes * vec3(std::cos(2 * pi * turn), std::sin(2 * pi * turn), 0); };
    add_grid(mesh, {segments, 1}, [&](vec2 at) {
        return Vertex{.position = glm::mix(from, to, at.y) + radius * outwards(at.x),
                      .normal = outwards(at.x),
                      .uv = {vec2(2 * pi * radius, -glm::distance(from, to)) * at}};
    });
    for (const bool is_end : {false, true}) {
        add_grid(mesh, {segments, 1}, [&](vec2 at) {
            const vec3 offset = radius * (is_end ? 1 - at.y : at.y) * outwards(at.x);
            return Vertex{.position = (is_end ? to : from) + offset,
                          .normal = is_end ? axes[2] : -axes[2],
                          .uv = {vec2(offset * axes)}};
        });
    }
}

}  // namespace gloam::sample
