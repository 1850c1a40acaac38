#pragma once

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>

#include <limits>

namespace gloam {

/// An axis-aligned box. It starts empty.
struct Box {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    bool empty() const { return low.x > high.x; }
    glm::vec3 center() const { return (low + high) * 0.5f; }
    glm::vec3 corner(int index) const {
        return {index & 1 ? high.x : low.x, index & 2 ? high.y : low.y, index & 4 ? high.z : low.z};
    }

    void add(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Box& other, const glm::mat4& transform = glm::mat4(1)) {
        for (int i = 0; i < 8 && !other.empty(); ++i) add(transform * glm::vec4(other.corner(i), 1));
    }
};

}  // namespace gloam
