#pragma once

#include "base/image.hpp"
#include "io/lut_file.hpp"

/// The readers and writers behind lut_file.hpp. `path` is only for messages, and for its extension.
namespace gloam::luts {

Lut parse_cube(std::string_view text, const std::filesystem::path& path);
/// In Adobe's dialect, or in Resolve's if there are both curves and a cube.
std::string cube_text(Lut lut, std::string_view comment);

/// From a ReShade strip or a Hald image.
LutTable cube_from_image(const Image& image, const std::filesystem::path& path);
Image image_of_cube(const LutTable& cube, bool hald, const std::filesystem::path& path);

/// Extensions, with their dots.
std::vector<std::string> opencolorio_reads();
std::vector<std::string> opencolorio_writes();
Lut parse_with_opencolorio(std::string bytes, const std::filesystem::path& path);
/// The cube must cover 0 to 1.
std::string opencolorio_text(const LutTable& cube, const std::filesystem::path& path);

}  // namespace gloam::luts
