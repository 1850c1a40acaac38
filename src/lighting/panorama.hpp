#pragma once

#include "lighting/cube.hpp"

namespace gloam {

/// Luminance by longitude and latitude. As in Blender and three.js, +X is in the middle and +Z to its right.
struct Panorama {
    Extent size;
    std::vector<glm::vec3> pixels;

    explicit Panorama(Extent extent) : size(extent), pixels(extent.area()) {}

    /// `position` is in pixels from the top left corner.
    glm::vec3 direction(glm::vec2 position) const;
    glm::vec2 position(glm::vec3 direction) const;
    /// Of each pixel in row `y`.
    float solid_angle(int y) const;

    /// Bilinear.
    glm::vec3 at(glm::vec3 direction) const;
    /// Lux on level ground.
    float ground_lux() const;
    /// Over the sphere.
    float mean_luminance() const;
    Cube to_cube(int side) const;
};

/// A float image's numbers, averaged down to at most `widest` pixels across as they are read. Negative numbers and NaN
/// become 0, and infinity the largest half; `notes` says so.
Panorama read_panorama(const std::filesystem::path& path, int widest, std::vector<std::string>& notes);

}  // namespace gloam
