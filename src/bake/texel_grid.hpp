#pragma once

#include "bake/atlas.hpp"
#include "bake/denoise.hpp"

namespace gloam::bake {

/// A pixel of a lightmap or mask that is traced.
struct Texel {
    int pixel = 0;
    int triangle = 0;
    glm::vec2 weights{0};  ///< of the place nearest to the pixel's centre
};

/// Whether a wall stands between two places that are close together on a surface.
bool is_walled_off(const World& world, const Hit& a, const Hit& b);

/// An atlas at one size: which surface each pixel stands for, and which of its neighbours are behind a wall.
class TexelGrid {
public:
    TexelGrid(const World& world, const Atlas& atlas, Extent size, const BakeControl& control);

    Extent size() const { return size_; }
    std::span<const Texel> texels() const { return texels_; }
    /// For the denoiser.
    std::span<const std::uint8_t> links() const { return flags_; }

    /// A place in the texel's square, kept to its triangle and to its own side of any wall.
    Hit place(const Texel& texel, glm::vec2 random) const;

    /// Gives light to the pixels that filtering reads but that are outside the charts or inside walls, and keeps light
    /// from being filtered through walls. Each layer has a value for each pixel.
    void pad(std::span<std::vector<glm::vec4>> layers) const;

private:
    // With link_right and link_down.
    static constexpr std::uint8_t wall_right = 4;
    static constexpr std::uint8_t wall_down = 8;
    static constexpr std::uint8_t traced = 16;
    static constexpr std::uint8_t hidden = 32;  ///< it is inside something, or covered
    static constexpr std::uint8_t roomy = 64;   ///< no wall is within its square

    bool has(int pixel, std::uint8_t flags) const { return (flags_[pixel] & flags) != 0; }
    bool is_visible(int pixel) const { return has(pixel, traced) && !has(pixel, hidden); }
    /// Calls `visit` for the pixels within `radius` along both axes.
    void around_pixel(int pixel, int radius, const auto& visit) const {
        const int x = pixel % size_.width;
        const int y = pixel / size_.width;
        for (int v = std::max(y - radius, 0); v <= std::min(y + radius, size_.height - 1); ++v) {
            for (int u = std::max(x - radius, 0); u <= std::min(x + radius, size_.width - 1); ++u) {
                visit(v * size_.width + u);
            }
        }
    }

    std::vector<Hit> claim_pixels();
    void find_walls(const World& world, std::span<const Hit> places, const BakeControl& control);
    void find_hidden(const World& world, std::span<const Hit> places, const BakeControl& control);
    void seal_walls(std::span<std::vector<glm::vec4>> layers) const;

    const Atlas& atlas_;
    Extent size_;
    std::vector<Texel> texels_;
    std::vector<int> charts_;  ///< of each pixel; negative for none
    std::vector<std::uint8_t> flags_;
};

}  // namespace gloam::bake
