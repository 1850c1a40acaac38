// LUTs as pictures. A strip has a square for each step of blue, side by side. A Hald image has the entries in a
// .cube's order, row after row.

#include <cmath>

#include "base/error.hpp"
#include "io/luts/formats.hpp"

namespace gloam::luts {
namespace {

int hald_level(int cube_size) {
    return static_cast<int>(std::lround(std::sqrt(cube_size)));
}

Extent extent_of(int size, bool hald) {
    return hald ? Extent{size * hald_level(size), size * hald_level(size)} : Extent{size * size, size};
}

/// Calls `visit` with each entry's pixel, in the order of the entries.
void for_each_pixel(int size, bool hald, auto visit) {
    const int width = extent_of(size, hald).width;
    for (int i = 0; i < size * size * size; ++i) {
        if (hald) visit(i, i % width, i / width);
        if (!hald) visit(i, i / (size * size) * size + i % size, i / size % size);
    }
}

}  // namespace

LutTable cube_from_image(const Image& image, const std::filesystem::path& path) {
    const auto [width, height] = image.size();
    const bool hald = width == height;
    const int level = static_cast<int>(std::lround(std::cbrt(width)));
    const int size = hald ? level * level : height;
    if (size < 2 || size > max_cube_size || extent_of(size, hald) != image.size()) {
        fail("{}: {}x{} is neither a strip (N*N by N, as 1024x32) nor a Hald image (L*L*L square, for L from 2 to 16)",
             path.string(), width, height);
    }
    LutTable cube{.size = size, .entries = std::vector<glm::vec3>(image.size().area())};
    for_each_pixel(size, hald, [&](int index, int x, int y) { cube.entries[index] = image.at(x, y); });
    return cube;
}

Image image_of_cube(const LutTable& cube, bool hald, const std::filesystem::path& path) {
    if (hald && hald_level(cube.size) * hald_level(cube.size) != cube.size)
        fail("{}: a Hald image's size must be a square, such as 36 or 64, not {}", path.string(), cube.size);
    if (extent_of(cube.size, hald).width > max_image_side)
        fail("{}: a strip's size is at most 128, not {}", path.string(), cube.size);
    Image image(extent_of(cube.size, hald), PixelFormat::Rgba16);
    for_each_pixel(cube.size, hald, [&](int index, int x, int y) { image.set(x, y, {cube.entries[index], 1}); });
    return image;
}

}  // namespace gloam::luts
