#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <string>

#include "base/image.hpp"

namespace gloam {

/// A line of text is this many pixels high, times its scale.
inline constexpr int letter_height = 10;

/// Writes from `at`, its top left, as far as the image reaches. What is not ASCII becomes '?'.
void draw_text(Image& image, glm::ivec2 at, std::string text, glm::vec3 color, int scale = 1);

}  // namespace gloam
