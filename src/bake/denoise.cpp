// Shrinks the detail of an à-trous wavelet. The errors pass through the same steps as the light, so at each step they
// tell how much of the detail around a pixel is noise.
#include "bake/denoise.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "color/transfer.hpp"

namespace gloam::bake {
namespace {

constexpr int widest_step = 8;
// The errors' share of the detail's energy. It is itself a noisy estimate, so pure noise often shows far less than 1.
constexpr float real_below = 0.08f;
constexpr float noise_above = 0.5f;
// A real edge is this hard to smooth, and has this contrast.
constexpr float edge_ease = 0.6f;
constexpr float edge_contrast = 3;

/// Neighbours `step` pixels away along one axis. `links` must be for that step.
struct Axis {
    Axis(Extent size, std::span<const std::uint8_t> all_links, std::uint8_t link, int step)
        : links(all_links), bit(link), stride(link == link_right ? step : step * size.width) {}

    // Where there is no link, a pixel stands in for its neighbour, so no light is made or lost.
    int before(int i) const { return i >= stride && (links[i - stride] & bit) != 0 ? i - stride : i; }
    int after(int i) const { return (links[i] & bit) != 0 ? i + stride : i; }

    template <class Value>
    Value smoothed(const std::vector<Value>& pixels, int i) const {
        return (pixels[before(i)] + pixels[after(i)]) * 0.25f + pixels[i] * 0.5f;
    }

    std::span<const std::uint8_t> links;
    std::uint8_t bit;
    int stride;
};

void for_each_pixel(Extent size, const auto& visit) {
    constexpr int batch = 1 << 16;
    const int count = static_cast<int>(size.area());
    parallel_for((count + batch - 1) / batch, [&](int index) {
        for (int i = index * batch; i < std::min(count, (index + 1) * batch); ++i) visit(i);
    });
}

/// A rare bright path in each half of a pixel's paths hides its error. So among noisy neighbours, whatever outshines
/// them all is taken for noise too.
void doubt_lone_peaks(std::vector<glm::vec4>& pixels, Extent size, std::span<const std::uint8_t> links) {
    constexpr float most_over_their_errors = 50;
    const Axis across(size, links, link_right, 1);
    const Axis down(size, links, link_down, 1);
    const std::vector<glm::vec4> before = pixels;
    for_each_pixel(size, [&](int i) {
        int neighbours = 0;
        float brightest = 0;
        float worst_error = 0;
        for (const int other : {across.before(i), across.after(i), down.before(i), down.after(i)}) {
            if (other == i) continue;
            ++neighbours;
            brightest = std::max(brightest, luminance(before[other]));
            worst_error = std::max(worst_error, std::abs(before[other].w));
        }
        if (neighbours < 3) return;  // in a corner, a gradient peaks too
        const float excess = std::min(luminance(before[i]) - brightest, most_over_their_errors * worst_error);
        pixels[i].w = std::copysign(std::max(std::abs(before[i].w), excess), before[i].w);
    });
}

/// From 0 where the detail along this axis is real, to 1 where the errors explain it.
std::vector<float> ease_of_smoothing(const std::vector<glm::vec4>& pixels, Extent size, const Axis& axis, int step) {
    std::vector<glm::vec2> energy(pixels.size());  // of the detail, and of the errors' detail
    for_each_pixel(size, [&](int i) {
        const glm::vec4 smooth = axis.smoothed(pixels, i);
        const glm::vec4 detail = pixels[i] - smooth;
        const glm::vec2 relative = glm::vec2(luminance(detail), detail.w) / std::max(luminance(smooth), 1e-20f);
        energy[i] = relative * relative;
    });
    blur(energy, size, axis.links, step);
    std::vector<float> ease(pixels.size());
    for_each_pixel(
        size, [&](int i) { ease[i] = glm::smoothstep(real_below, noise_above, energy[i].y / (energy[i].x + 1e-12f)); });
    return ease;
}

}  // namespace

void Tally::add(glm::vec3 path_lux, std::uint32_t path) {
    const float brightness = luminance(path_lux);
    if (!std::isfinite(brightness)) return;
    lux += path_lux;
    imbalance += path % 2 == 0 ? brightness : -brightness;
}

glm::vec4 Tally::mean(std::uint32_t paths) const {
    if (paths == 0) return glm::vec4(0);
    const float odd_one_out = paths % 2 == 0 || paths == 1 ? 0 : luminance(lux) / paths;
    return glm::vec4(lux, imbalance - odd_one_out) / static_cast<float>(paths);
}

void blur(std::vector<glm::vec2>& pixels, Extent size, std::span<const std::uint8_t> links, int step) {
    std::vector<glm::vec2> next(pixels.size());
    for (const std::uint8_t link : {link_right, link_down, link_right, link_down}) {
        const Axis axis(size, links, link, step);
        for_each_pixel(size, [&](int i) { next[i] = axis.smoothed(pixels, i); });
        pixels.swap(next);
    }
}

void denoise(std::vector<glm::vec4>& pixels, Extent size, std::span<const std::uint8_t> first_links) {
    doubt_lone_peaks(pixels, size, first_links);
    std::vector<glm::vec4> next(pixels.size());
    std::vector<std::uint8_t> links(first_links.begin(), first_links.end());
    for (int step = 1; step <= widest_step; step *= 2) {
        const std::array axes{Axis(size, links, link_right, step), Axis(size, links, link_down, step)};
        for (const Axis& axis : axes) {
            // A real edge is cut first, or it would pass the noise beside it off as detail.
            std::vector<float> ease = ease_of_smoothing(pixels, size, axis, step);
            for_each_pixel(size, [&](int i) {
                const int other = axis.after(i);
                const auto [dark, bright] = std::minmax({luminance(pixels[i]), luminance(pixels[other])});
                if (std::min(ease[i], ease[other]) < edge_ease && bright > edge_contrast * dark) links[i] &= ~axis.bit;
            });
            ease = ease_of_smoothing(pixels, size, axis, step);
            for_each_pixel(size, [&](int i) { next[i] = glm::mix(pixels[i], axis.smoothed(pixels, i), ease[i]); });
            pixels.swap(next);
        }
        // A link of twice the length needs both of its halves.
        for (int i = 0; i < std::ssize(links); ++i) {
            links[i] &= (links[axes[0].after(i)] & link_right) | (links[axes[1].after(i)] & link_down);
        }
    }
}

}  // namespace gloam::bake
