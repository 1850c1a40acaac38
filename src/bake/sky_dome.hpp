#pragma once

#include "lighting/cube.hpp"
#include "scene/scene.hpp"

namespace gloam::bake {

/// The sky without its sun. Directions are drawn only where it is brighter than its mean, since rays that follow the
/// cosine find the rest (Karlík et al. 2019).
class SkyDome {
public:
    explicit SkyDome(const Sky& sky);

    struct View {
        glm::vec3 direction{0};
        glm::vec3 luminance{0};
        float density = 0;  ///< of `sample` choosing this direction, per steradian
    };
    View towards(glm::vec3 direction) const;
    /// Only if it has bright parts.
    View sample(glm::vec2 random) const;
    bool has_bright_parts() const { return total_ > 0; }

private:
    View view(glm::vec3 direction, const CubePoint& point, int texel) const;

    Cube cube_{1};
    glm::mat3 world_from_cube_;
    std::vector<float> weights_;
    std::vector<float> along_rows_;  ///< running sums of the weights, within each row
    std::vector<float> down_rows_;
    float total_ = 0;
};

}  // namespace gloam::bake
