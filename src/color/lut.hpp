#pragma once

#include <glm/vec3.hpp>

#include <functional>
#include <vector>

namespace gloam {

// The limits of Adobe's specification.
inline constexpr int max_curve_size = 65536;
inline constexpr int max_cube_size = 256;

/// Entries that lie evenly over a range of inputs. Inputs beyond it get the nearest end.
struct LutTable {
    int size = 0;  ///< along each axis; 0 if there is no such table
    glm::vec3 low{0};
    glm::vec3 high{1};
    std::vector<glm::vec3> entries;

    /// From an input to an index.
    glm::vec3 scale() const { return static_cast<float>(size - 1) / (high - low); }
    bool covers_unit_range() const { return low == glm::vec3(0) && high == glm::vec3(1); }
};

/// A curve for each channel, and then a cube in which red varies fastest. Either may be missing.
struct Lut {
    LutTable curves;
    LutTable cube;

    /// Linear in the curves, and tetrahedral in the cube.
    glm::vec3 operator()(glm::vec3 color) const;
};

/// The curves and the cube that change nothing between `low` and `high`.
LutTable identity_curves(int size, glm::vec3 low = glm::vec3(0), glm::vec3 high = glm::vec3(1));
LutTable identity_cube(int size, glm::vec3 low = glm::vec3(0), glm::vec3 high = glm::vec3(1));

/// `table`, with every entry put through `function`.
LutTable mapped(LutTable table, const std::function<glm::vec3(glm::vec3)>& function);

}  // namespace gloam
