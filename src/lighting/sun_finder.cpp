#include "lighting/sun_finder.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>

#include "color/transfer.hpp"

namespace gloam {
namespace {

constexpr float widest_radius = 6;         ///< degrees; light from farther out is sky
constexpr float negligible_ring = 0.003f;  ///< the sun ends at a ring that adds less than this share
constexpr float least_contrast = 10;       ///< of a sun's core over the sky around it
// Shares of the light that an average surface gets. A faint sun must also be the only bright spot.
constexpr float faint_share = 0.02f;
constexpr float ruling_share = 0.4f;
constexpr float blurred_share = 1;  ///< for one as wide as a ceiling lamp
constexpr float rival_share = 0.2f;

struct Pixel {
    int index = 0;
    glm::vec3 direction{0};
    float degrees = 0;  ///< from the spot's centre
    float solid_angle = 0;
    float luminance = 0;
};

float degrees_between(glm::vec3 a, glm::vec3 b) {
    return glm::degrees(2 * std::asin(std::min(glm::distance(a, b) / 2, 1.0f)));
}

float pixel_degrees(const Panorama& panorama) {
    return 180.0f / panorama.size.height;
}

/// The nearest first.
std::vector<Pixel> pixels_around(const Panorama& panorama, glm::vec3 center, float radius) {
    const float middle = panorama.position(center).y;
    const float rows = radius / pixel_degrees(panorama);
    std::vector<Pixel> pixels;
    for (int y = std::max(0.0f, middle - rows); y < std::min<float>(panorama.size.height, middle + rows); ++y) {
        const float solid_angle = panorama.solid_angle(y);
        for (int x = 0; x < panorama.size.width; ++x) {
            const glm::vec3 direction = panorama.direction(glm::vec2(x, y) + 0.5f);
            const float degrees = degrees_between(direction, center);
            const int index = y * panorama.size.width + x;
            if (degrees > radius) continue;
            pixels.push_back({index, direction, degrees, solid_angle, luminance(panorama.pixels[index])});
        }
    }
    std::ranges::stable_sort(pixels, {}, &Pixel::degrees);
    return pixels;
}

std::span<const Pixel> ring(std::span<const Pixel> pixels, float inner, float outer) {
    return {std::ranges::lower_bound(pixels, inner, {}, &Pixel::degrees),
            std::ranges::lower_bound(pixels, outer, {}, &Pixel::degrees)};
}

/// The pixel that `share` of the others are darker than.
Pixel percentile(std::span<const Pixel> pixels, float share) {
    if (pixels.empty()) return {};
    std::vector<Pixel> sorted(pixels.begin(), pixels.end());
    const auto chosen = sorted.begin() + static_cast<int>(share * (sorted.size() - 1));
    std::ranges::nth_element(sorted, chosen, {}, &Pixel::luminance);
    return *chosen;
}

float excess(const Pixel& pixel, float sky) {
    return std::max(pixel.luminance - sky, 0.0f) * pixel.solid_angle;
}

/// The middle of the light in `pixels` that is above `sky`.
glm::vec3 centroid(std::span<const Pixel> pixels, float sky, glm::vec3 otherwise) {
    glm::dvec3 sum(0);
    for (const Pixel& pixel : pixels) sum += pixel.direction * excess(pixel, sky);
    return sum == glm::dvec3(0) ? otherwise : glm::vec3(glm::normalize(sum));
}

/// A bright spot, and the sky that would take its place.
struct Spot {
    Sun sun;
    std::vector<Pixel> pixels;  ///< those that outshine the sky
    glm::vec3 sky{0};
    float contrast = 0;

    void erase_from(Panorama& panorama) const {
        for (const Pixel& pixel : pixels) panorama.pixels[pixel.index] = glm::min(panorama.pixels[pixel.index], sky);
    }
};

Spot measure_spot(const Panorama& panorama, glm::vec3 guess) {
    const float step = std::max(pixel_degrees(panorama), 0.35f);
    const float limit = std::max(widest_radius, 2 * step);
    std::vector<Pixel> pixels = pixels_around(panorama, guess, limit + 2 * step);
    const float far_sky = percentile(ring(pixels, limit, 180), 0.5f).luminance;
    // The guess may be anywhere on a wide disc.
    const float peak = percentile(ring(pixels, 0, limit), 1).luminance;
    const glm::vec3 center = centroid(ring(pixels, 0, limit), std::max(far_sky, peak / 2), guess);
    pixels = pixels_around(panorama, center, limit + 3 * step);

    float radius = 0;
    float inside = 0;
    while (radius < limit) {
        float added = 0;
        for (const Pixel& pixel : ring(pixels, radius, radius + step)) added += excess(pixel, far_sky);
        if (added < negligible_ring * inside) break;
        inside += added;
        radius += step;
    }
    radius += step;

    // Trees and roofs may darken much of the rim.
    const Pixel rim = percentile(ring(pixels, radius, radius + step), 0.75f);
    Spot spot{.sky = panorama.pixels[rim.index]};
    glm::vec3 lux(0);
    for (const Pixel& pixel : ring(pixels, 0, radius)) {
        if (pixel.luminance <= rim.luminance) continue;
        spot.pixels.push_back(pixel);
        lux += glm::max(panorama.pixels[pixel.index] - spot.sky, 0.0f) * pixel.solid_angle;
    }
    spot.sun = {.direction = centroid(spot.pixels, rim.luminance, center), .lux = luminance(lux)};
    if (spot.sun.lux <= 0) return spot;
    spot.sun.color = lux / spot.sun.lux;

    // Half of an even disc's light is within 0.707 of its radius. Pixels blur it by about two of their widths.
    float missing = spot.sun.lux / 2;
    float core_angle = 0;
    float core_radius = 0;
    for (auto pixel = spot.pixels.begin(); pixel != spot.pixels.end() && missing > 0; ++pixel) {
        missing -= excess(*pixel, rim.luminance);
        core_angle += pixel->solid_angle;
        core_radius = pixel->degrees;
    }
    const float blur = 2 * pixel_degrees(panorama);
    spot.sun.diameter =
        std::sqrt(std::max(8 * core_radius * core_radius - blur * blur, Sun{}.diameter * Sun{}.diameter));
    spot.contrast = spot.sun.lux / 2 / core_angle / std::max(far_sky, 1e-30f);
    return spot;
}

/// Blocks about a degree wide, so that one hot pixel does not win over a sun.
std::vector<Pixel> blocks_of(const Panorama& panorama) {
    const int side = std::max(1, panorama.size.height / 180);
    const Extent count = panorama.size.divided(side);
    std::vector<Pixel> blocks(count.area());
    parallel_for(count.height, [&](int row) {
        for (int column = 0; column < count.width; ++column) {
            const glm::ivec2 low = glm::ivec2(column, row) * side;
            const glm::ivec2 high = glm::min(low + side, glm::ivec2(panorama.size.width, panorama.size.height));
            glm::vec3 sum(0);
            for (int y = low.y; y < high.y; ++y) {
                for (int x = low.x; x < high.x; ++x) sum += panorama.pixels[y * panorama.size.width + x];
            }
            blocks[row * count.width + column] = {.direction = panorama.direction(glm::vec2(low + high) / 2.0f),
                                                  .luminance = luminance(sum) / (side * side)};
        }
    });
    return blocks;
}

}  // namespace

std::optional<Sun> extract_sun(Panorama& panorama) {
    const std::vector<Pixel> blocks = blocks_of(panorama);
    const Pixel peak = std::ranges::max(blocks, {}, &Pixel::luminance);
    const Spot spot = measure_spot(panorama, peak.direction);

    const bool has_rival = std::ranges::any_of(blocks, [&](const Pixel& block) {
        return block.luminance > rival_share * peak.luminance &&
               degrees_between(block.direction, spot.sun.direction) > 2 * widest_radius;
    });
    const float average_lux = std::numbers::pi_v<float> * panorama.mean_luminance();
    const float least_share = spot.sun.diameter > widest_radius ? blurred_share
                              : has_rival                       ? ruling_share
                                                                : faint_share;
    if (spot.contrast < least_contrast || spot.sun.lux < least_share * average_lux) return std::nullopt;
    spot.erase_from(panorama);
    return spot.sun;
}

Sun extract_sun_near(Panorama& panorama, glm::vec3 direction) {
    const Spot spot = measure_spot(panorama, direction);
    if (spot.contrast < 1) return {.direction = direction};
    spot.erase_from(panorama);
    return spot.sun;
}

}  // namespace gloam
