#pragma once

#include <filesystem>

#include "base/image.hpp"

namespace gloam::test {

/// A part of the screen that Xvfb keeps in this file, as Rgba16. `area` is left, top, width and height.
Image read_screen(const std::filesystem::path& file, glm::ivec4 area);

/// In any channel of any pixel; 1 if the sizes differ.
float largest_difference(const Image& one, const Image& other);

}  // namespace gloam::test
