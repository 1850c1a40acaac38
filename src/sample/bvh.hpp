#pragma once

#include <span>

#include "sample/scene.hpp"

namespace gloam::sample {

/// A bounding volume hierarchy: the answers of `Scene::intersect`, faster. The scene must outlive it.
class Bvh {
public:
    explicit Bvh(const Scene& scene);

    std::optional<Hit> intersect(const Ray& ray, float max_distance = infinity) const;

private:
    /// Stored depth first, so skipping `subtree_size` nodes skips everything inside the bounds.
    struct Node {
        glm::vec3 low{infinity};
        glm::vec3 high{-infinity};
        int subtree_size = 1;
        const Sphere* sphere = nullptr;
        const Box* box = nullptr;
    };

    void add_subtree(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

}  // namespace gloam::sample
