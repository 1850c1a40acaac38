#include <glm/common.hpp>

#include <algorithm>

#include "grading/lettering.hpp"
#include "grading/scopes.hpp"

namespace gloam {
namespace {

constexpr Extent scope_size{512, 256};  // a row or two columns for each 8-bit code
constexpr int margin = 24;
constexpr glm::vec3 ink(0.95f, 0.8f, 0.5f);

void lighten(Image& sheet, glm::ivec2 at, glm::vec3 color) {
    sheet.set(at.x, at.y, glm::max(sheet.at(at.x, at.y), glm::vec4(color, 1)));
}

void draw_line(Image& sheet, glm::vec2 from, glm::vec2 to) {
    const int steps = 1 + static_cast<int>(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
    for (int i = 0; i <= steps; ++i)
        lighten(sheet, glm::round(glm::mix(from, to, static_cast<float>(i) / steps)), {0.38f, 0.32f, 0.2f});
}

void draw_scope(Image& sheet, glm::ivec2 corner, const Scope& scope) {
    const auto [width, height] = scope.trace.size();
    corner.x += (scope_size.width - width) / 2;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) lighten(sheet, corner + glm::ivec2(x, y), scope.trace.at(x, y));
    }
    const auto place = [&](glm::vec2 at) { return glm::vec2(corner) + at * glm::vec2(width - 1, height - 1); };
    for (const auto& [from, to] : scope.graticule) draw_line(sheet, place(from), place(to));
    for (const auto& [at, text] : scope.labels) draw_text(sheet, place(at) + 3.0f, text, ink);
}

}  // namespace

Image scope_sheet(const SignalPicture& picture) {
    const glm::ivec2 pitch(scope_size.width + margin, scope_size.height + margin);
    Image sheet({2 * pitch.x + margin, 2 * pitch.y + margin}, PixelFormat::Rgba8);
    for (int i = 0; i < std::ssize(scope_names); ++i) {
        const glm::ivec2 corner = margin + pitch * glm::ivec2(i % 2, i / 2);
        draw_scope(sheet, corner, make_scope(ScopeKind(i), picture, scope_size));
        draw_text(sheet, corner - glm::ivec2(0, 13),
                  scope_names.at(i) + (", " + std::string(name_of(picture.encoding))) + " signal", ink);
    }
    return sheet;
}

}  // namespace gloam
