#include "sample/sample_frame.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>

#include "sample/courtyard.hpp"
#include "sample/lighting.hpp"

namespace gloam::sample {
namespace {

/// A rotated grid: with the centre, five distinct rows and columns of a pixel.
constexpr std::array<glm::vec2, 4> edge_samples{{{0.3f, 0.1f}, {0.9f, 0.3f}, {0.7f, 0.9f}, {0.1f, 0.7f}}};

template <class Visit>
void for_each_pixel_in_parallel(Extent size, const Visit& visit) {
    std::atomic<int> next_row = 0;
    std::vector<std::jthread> workers(std::max(1u, std::thread::hardware_concurrency()));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            for (int y = next_row++; y < size.height; y = next_row++) {
                for (int x = 0; x < size.width; ++x) visit(x, y);
            }
        });
    }
}

bool is_edge(const std::vector<glm::vec3>& colors, Extent size, int x, int y) {
    constexpr float visible_contrast = 0.12f;
    const glm::vec3 center = colors[y * size.width + x];
    const auto differs = [&](int u, int v) {
        const glm::vec3 other =
            colors[std::clamp(v, 0, size.height - 1) * size.width + std::clamp(u, 0, size.width - 1)];
        return glm::distance(center, other) > visible_contrast * glm::length(center + other);
    };
    return differs(x - 1, y) || differs(x + 1, y) || differs(x, y - 1) || differs(x, y + 1);
}

}  // namespace

Frame render_frame(Extent size) {
    Frame frame{Image(size, PixelFormat::Rgba16f), Image(size, PixelFormat::R32f), courtyard_camera()};
    const Scene scene = courtyard();
    const Lighting lighting(scene, glm::radians(frame.camera.vertical_fov) / size.height);
    const auto trace = [&](glm::vec2 position) { return lighting.trace(camera_ray(frame.camera, size, position)); };

    std::vector<glm::vec3> centers(size.area());
    for_each_pixel_in_parallel(size, [&](int x, int y) {
        const auto [color, hit] = trace(glm::vec2(x, y) + 0.5f);
        centers[y * size.width + x] = color;
        frame.depth.set(x, y, glm::vec4(planar_depth(frame.camera, hit)));
    });
    for_each_pixel_in_parallel(size, [&](int x, int y) {
        // Bright samples weigh less, or an edge against a lantern would look jagged again after tone mapping.
        const auto weighted = [](glm::vec3 color) { return glm::vec4(color, 1) / (1 + glm::length(color)); };
        glm::vec4 sum = weighted(centers[y * size.width + x]);
        if (is_edge(centers, size, x, y)) {
            for (const glm::vec2 offset : edge_samples) sum += weighted(trace(glm::vec2(x, y) + offset).color);
        }
        frame.color.set(x, y, sum / sum.w);
    });
    return frame;
}

}  // namespace gloam::sample
