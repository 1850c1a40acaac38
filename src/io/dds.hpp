#pragma once

// DirectDraw Surface files, which engines load as they are. They are written as half floats with a DX10 header.

#include <glm/vec3.hpp>

#include <filesystem>

#include "base/image.hpp"

namespace gloam {

inline constexpr int max_cube_side = 2048;
inline constexpr int max_volume_side = 256;

/// A cube map's levels. Each is Rgba16f, with the faces +X, -X, +Y, -Y, +Z, -Z one below the other.
std::vector<Image> read_dds_cube(const std::filesystem::path& path);
/// Each level has half the side of the one before.
void write_dds_cube(const std::filesystem::path& path, std::span<const Image> levels);

struct Volume {
    glm::ivec3 size{0};
    std::vector<glm::vec4> texels;  ///< x varies fastest
};

/// The first level's numbers, with no colour conversion. It reads 8, 10 and 16-bit integers, halves, floats and RGB9E5.
Volume read_dds_volume(const std::filesystem::path& path);
void write_dds_volume(const std::filesystem::path& path, const Volume& volume);

}  // namespace gloam
