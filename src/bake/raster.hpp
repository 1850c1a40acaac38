#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <array>

#include "base/image.hpp"

namespace gloam::bake {

using Corners2 = std::array<glm::vec2, 3>;

inline float cross(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline float area_of(const Corners2& corners) {
    return std::abs(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
}

inline Corners2 scaled(const Corners2& corners, glm::vec2 scale, glm::vec2 offset = glm::vec2(0)) {
    return {corners[0] * scale + offset, corners[1] * scale + offset, corners[2] * scale + offset};
}

inline glm::vec2 to_vec2(Extent size) {
    return {size.width, size.height};
}

/// Calls `visit(x, y)` for each cell whose centre is less than `reach` from the triangle along both axes. So a reach
/// of 0 gives those inside, and 1 those that bilinear filtering reads.
void for_each_cell(const Corners2& corners, float reach, Extent size, const auto& visit) {
    const float strict = reach - 0.01f;
    const auto cells = [&](float low, float high, int count) {
        return glm::ivec2(
            glm::clamp(glm::ceil(glm::vec2(low - strict, high + strict) - 0.5f), 0.0f, static_cast<float>(count)));
    };
    const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    const glm::ivec2 rows = cells(top, bottom, size.height);
    for (int y = rows[0]; y < rows[1]; ++y) {
        const float low = y + 0.5f - std::max(strict, 0.0f);
        const float high = y + 0.5f + std::max(strict, 0.0f);
        float left = 1e30f;
        float right = -1e30f;
        for (int i = 0; i < 3; ++i) {
            glm::vec2 a = corners[i];
            glm::vec2 b = corners[(i + 1) % 3];
            if (a.y > b.y) std::swap(a, b);
            if (a.y > high || b.y < low) continue;
            const float from = a.y >= low ? a.x : glm::mix(a.x, b.x, (low - a.y) / (b.y - a.y));
            const float to = b.y <= high ? b.x : glm::mix(a.x, b.x, (high - a.y) / (b.y - a.y));
            left = std::min({left, from, to});
            right = std::max({right, from, to});
        }
        const glm::ivec2 columns = cells(left, right, size.width);
        for (int x = columns[0]; x < columns[1]; ++x) visit(x, y);
    }
}

}  // namespace gloam::bake
