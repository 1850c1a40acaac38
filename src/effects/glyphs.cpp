#include "effects/glyphs.hpp"

#include <array>

namespace gloam::effects {
namespace {

constexpr int side = 8;

/// Glyphs side by side, with a bar after each.
using Drawing = std::array<std::string_view, side>;

// clang-format off
constexpr Drawing fills = {
    "        |        |        |        |        |        |        |        |        |        |",
    "        |        |        |        |        |        |   ###  |  #  #  |  ###   | ###### |",
    "        |        |   #    |        |   #    |   ##   |  #     |  #  #  | #   #  | ###### |",
    "        |        |        |   ##   |   #    |  #  #  |   ##   |  ####  | # ###  | ###### |",
    "        |        |        |  #     | #####  |  #  #  |     #  |  #  #  | # ##   | ###### |",
    "        |        |   #    |  #     |   #    |  #  #  |     #  |  #  #  | #      | ###### |",
    "        |   #    |   #    |   ##   |   #    |   ##   |  ###   |  #  #  |  ###   | ###### |",
    "        |        |        |        |        |        |        |        |        |        |",
};

constexpr Drawing strokes = {
    "        |        |        |        |",
    "   #    |        |      # | #      |",
    "   #    |        |     #  |  #     |",
    "   #    |        |    #   |   #    |",
    "   #    | ###### |   #    |    #   |",
    "   #    |        |  #     |     #  |",
    "   #    |        | #      |      # |",
    "        |        |        |        |",
};
// clang-format on

ImageId strip(Builder& builder, const Drawing& drawing) {
    const int count = static_cast<int>(drawing[0].size()) / (side + 1);
    // Each float holds two rows of one glyph.
    std::vector<glm::vec4> bitmaps(count, glm::vec4(0));
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < count * side; ++x) {
            if (drawing.at(y).at(x + x / side) == '#')
                bitmaps[x / side][y / 2] += static_cast<float>(1 << (y % 2 * side + x % side));
        }
    }
    return builder.add(Stage(shader("textures"), "glyph_strip")
                           .uniform("bitmaps", bitmaps)
                           .size({count * side, side})
                           .precision(Precision::Half)
                           .once());
}

}  // namespace

ImageId fill_glyphs(Builder& builder) {
    return strip(builder, fills);
}

ImageId edge_glyphs(Builder& builder) {
    return strip(builder, strokes);
}

}  // namespace gloam::effects
