#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "base/parallel.hpp"
#include "lighting/preset.hpp"

namespace gloam {

inline constexpr float largest_half = 65504;

/// A place on a cube map. `st` runs from -1 to 1, rightwards and downwards.
struct CubePoint {
    int face = 0;
    glm::vec2 st{0};

    static CubePoint towards(glm::vec3 direction);

    /// Of unit length.
    glm::vec3 direction() const {
        const float scale = 1 / std::sqrt(1 + glm::dot(st, st));
        const float s = st.x * scale;
        const float t = st.y * scale;
        switch (face) {
            case 0: return {scale, -t, -s};
            case 1: return {-scale, -t, s};
            case 2: return {s, scale, t};
            case 3: return {s, -scale, -t};
            case 4: return {s, -t, scale};
            default: return {-s, -t, -scale};
        }
    }

    /// Steradians per unit of the face's area.
    float stretch() const {
        const float distance_squared = 1 + glm::dot(st, st);
        return 1 / (distance_squared * std::sqrt(distance_squared));
    }
};

/// A cube map in full floats, for the processor to work on. It is laid out like a CubeMap's level, in cd/m^2.
struct Cube {
    int side = 0;
    std::vector<glm::vec3> texels;

    explicit Cube(int face_side) : side(face_side), texels(6 * face_side * face_side) {}
    Cube(const CubeMap& map, int level);

    /// `within` is the place inside the texel.
    CubePoint point(int x, int row, glm::vec2 within = glm::vec2(0.5f)) const {
        return {row / side, (glm::vec2(x, row % side) + within) * (2.0f / side) - 1.0f};
    }
    float solid_angle(int x, int row) const { return point(x, row).stretch() * 4 / (side * side); }

    /// Sets each texel to `luminance_of(x, row)`, on all cores.
    void fill(const auto& luminance_of) {
        parallel_for(6 * side, [&](int row) {
            for (int x = 0; x < side; ++x) texels[row * side + x] = luminance_of(x, row);
        });
    }

    /// Bilinear within a face.
    glm::vec3 at(glm::vec3 direction) const;
    /// The same light on faces that are `factor` times smaller.
    Cube reduced(int factor) const;
    /// Lux on a surface with this normal.
    glm::vec3 illuminance(glm::vec3 normal) const;
    Harmonics harmonics() const;
};

/// The levels as half floats, with the unit that suits the first: 1000 cd/m^2, or another power of ten.
CubeMap to_cube_map(std::span<const Cube> levels);

}  // namespace gloam
