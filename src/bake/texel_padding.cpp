// What filtering reads around the traced texels.
#include "bake/texel_grid.hpp"
#include "color/transfer.hpp"

namespace gloam::bake {
namespace {

using Layers = std::span<std::vector<glm::vec4>>;

/// A pixel that serves both sides of a wall takes the darker side's light, if the other is this many times brighter.
/// A narrow shadow at the wall's foot shows less than a glowing line in a dark room.
constexpr float leak_contrast = 4;
constexpr int padding = 4;  ///< texels around the charts, for engines that make smaller levels

float brightness(Layers layers, int pixel) {
    float sum = 0;
    for (const std::vector<glm::vec4>& layer : layers) sum += luminance(layer[pixel]);
    return sum;
}

/// Sets a pixel to the mean of those sources that are not much brighter than the darkest.
void fill_from(Layers layers, int pixel, std::vector<int>& sources) {
    const auto brightness_of = [&](int source) { return brightness(layers, source); };
    const float limit = leak_contrast * std::max(brightness_of(std::ranges::min(sources, {}, brightness_of)), 0.0f);
    std::erase_if(sources, [&](int source) { return brightness_of(source) > limit; });
    for (std::vector<glm::vec4>& layer : layers) {
        glm::vec4 sum(0);
        for (const int source : sources) sum += layer[source];
        layer[pixel] = sum / static_cast<float>(sources.size());
    }
}

}  // namespace

void TexelGrid::seal_walls(Layers layers) const {
    std::vector<std::pair<int, int>> copies;
    const int width = size_.width;
    for (int y = 0; y + 1 < size_.height; ++y) {
        for (int pixel = y * width; pixel + 1 < (y + 1) * width; ++pixel) {
            if (!has(pixel, wall_right | wall_down) && !has(pixel + 1, wall_down) && !has(pixel + width, wall_right))
                continue;
            // The four that are filtered together.
            std::vector<int> cell{pixel, pixel + 1, pixel + width, pixel + width + 1};
            std::erase_if(cell, [&](int corner) { return !is_visible(corner); });
            for (const int corner : cell) {
                for (const int other : cell) {
                    const bool leaks = brightness(layers, corner) > leak_contrast * brightness(layers, other);
                    if (leaks && charts_[corner] == charts_[other]) copies.emplace_back(corner, other);
                }
            }
        }
    }
    for (std::vector<glm::vec4>& layer : layers) {
        const std::vector<glm::vec4> before = copies.empty() ? std::vector<glm::vec4>() : layer;
        for (const auto& [to, from] : copies) layer[to] = before[from];
    }
}

void TexelGrid::pad(Layers layers) const {
    std::vector<std::uint8_t> is_known(flags_.size());
    std::vector<int> open;
    for (int pixel = 0; pixel < std::ssize(flags_); ++pixel) {
        is_known[pixel] = is_visible(pixel);
        if (!is_visible(pixel)) open.push_back(pixel);
    }
    std::vector<int> sources;
    for (int ring = 0; ring < padding; ++ring) {
        std::vector<int> filled;
        for (const int pixel : open) {
            if (ring > 0 && has(pixel, traced)) continue;  // deep inside something, it keeps what it saw
            sources.clear();
            around_pixel(pixel, 1, [&](int other) {
                const bool is_ours = charts_[pixel] < 0 || charts_[other] == charts_[pixel];
                if (is_known[other] != 0 && is_ours) sources.push_back(other);
            });
            if (sources.empty()) continue;
            fill_from(layers, pixel, sources);
            filled.push_back(pixel);
        }
        for (const int pixel : filled) is_known[pixel] = 1;
        std::erase_if(open, [&](int pixel) { return is_known[pixel] != 0; });
    }
    seal_walls(layers);
}

}  // namespace gloam::bake
