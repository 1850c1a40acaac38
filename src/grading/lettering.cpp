#include "grading/lettering.hpp"

#include <stb/stb_easy_font.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace gloam {

void draw_text(Image& image, glm::ivec2 at, std::string text, glm::vec3 color, int scale) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
    // The font gives upright rectangles, as four vertices that each start with x and y.
    std::vector<std::array<glm::vec4, 4>> strokes(16 * text.size());
    strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(), std::span(strokes).size_bytes()));
    for (const auto& corners : strokes) {
        const glm::ivec2 low = glm::max(at + scale * glm::ivec2(corners[0]), 0);
        const glm::ivec2 high =
            glm::min(at + scale * glm::ivec2(corners[2]), {image.size().width, image.size().height});
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) image.set(x, y, {color, 1});
        }
    }
}

}  // namespace gloam
