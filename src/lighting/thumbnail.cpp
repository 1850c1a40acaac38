#include "lighting/thumbnail.hpp"

#include <numbers>

#include "color/exposure.hpp"
#include "color/transfer.hpp"
#include "lighting/assemble.hpp"

namespace gloam {
namespace {

constexpr Extent thumbnail_size{256, 128};
constexpr float ball_radius = 0.56f;  ///< in half heights, as is their place
constexpr glm::vec2 right_ball(0.72f, -0.2f);

/// Linear up to a half, and then a shoulder.
glm::vec3 displayed(glm::vec3 exposed) {
    const glm::vec3 over = glm::max(exposed - 0.5f, 0.0f);
    return exposed - over + over / (1.0f + 2.0f * over);
}

}  // namespace

Image thumbnail(const LightingPreset& preset) {
    const Cube background(preset.background, 0);
    const Cube mirror(preset.specular, 1);
    const Sun sun = preset.sun.value_or(Sun{});
    // The sun is spread over a few pixels of the chrome ball, which keeps its light.
    constexpr float sun_spread = 0.006f;
    const auto seen = [&](glm::vec2 place) {
        const glm::vec2 on_ball = (place - right_ball * glm::vec2(place.x < 0 ? -1 : 1, 1)) / ball_radius;
        const float depth_squared = 1 - glm::dot(on_ball, on_ball);
        if (depth_squared < 0) return background.at({place, -1.5f});
        const glm::vec3 normal(on_ball, std::sqrt(depth_squared));
        if (place.x < 0) return illuminance(preset, normal) * (middle_grey / std::numbers::pi_v<float>);
        const glm::vec3 reflected = glm::reflect(glm::vec3(0, 0, -1), normal);
        const bool sees_sun = glm::dot(reflected, sun.direction) > 1 - sun_spread;
        return 0.9f * (mirror.at(reflected) +
                       sun.color * (sees_sun ? sun.lux / (2 * std::numbers::pi_v<float> * sun_spread) : 0));
    };

    const float exposure = 1 / white_at_ev100(preset.ev100);
    Image image(thumbnail_size, PixelFormat::Rgba8);
    parallel_for(thumbnail_size.height, [&](int y) {
        for (int x = 0; x < thumbnail_size.width; ++x) {
            glm::vec3 sum(0);
            for (const glm::vec2 offset : {glm::vec2(3, 1), glm::vec2(7, 3), glm::vec2(5, 7), glm::vec2(1, 5)}) {
                const glm::vec2 place = (glm::vec2(x, y) + offset / 8.0f) * (2.0f / thumbnail_size.height);
                sum += displayed(seen({place.x - 2, 1 - place.y}) * exposure);
            }
            image.set(x, y, {srgb_encode(sum / 4.0f), 1});
        }
    });
    return image;
}

}  // namespace gloam
