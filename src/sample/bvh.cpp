#include "sample/bvh.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace gloam::sample {

Bvh::Bvh(const Scene& scene) {
    std::vector<Node> leaves;
    leaves.reserve(scene.spheres.size() + scene.boxes.size());
    for (const Sphere& sphere : scene.spheres) {
        leaves.push_back(
            {.low = sphere.center - sphere.radius, .high = sphere.center + sphere.radius, .sphere = &sphere});
    }
    for (const Box& box : scene.boxes) leaves.push_back({.low = box.low, .high = box.high, .box = &box});
    if (!leaves.empty()) add_subtree(leaves);
}

void Bvh::add_subtree(std::span<Node> leaves) {
    if (leaves.size() == 1) return nodes_.push_back(leaves.front());

    const auto enclose = [](Node& bounds, const Node& leaf) {
        bounds.low = glm::min(bounds.low, leaf.low);
        bounds.high = glm::max(bounds.high, leaf.high);
        const glm::vec3 size = bounds.high - bounds.low;
        return size.x * size.y + size.y * size.z + size.z * size.x;
    };
    const auto sort_along = [&](int axis) {
        std::ranges::stable_sort(leaves, {}, [axis](const Node& leaf) { return leaf.low[axis] + leaf.high[axis]; });
    };

    // A ray meets a child in proportion to its surface area, so choose the split with the least area times leaves.
    const int count = static_cast<int>(leaves.size());
    float best_cost = infinity;
    int split = 1;
    std::vector<Node> best_order(leaves.begin(), leaves.end());
    for (int axis = 0; axis < 3; ++axis) {
        sort_along(axis);
        std::vector<float> costs(count);
        Node front;
        Node back;
        for (int i = 1; i < count; ++i) {
            costs[i] += i * enclose(front, leaves[i - 1]);
            costs[count - i] += i * enclose(back, leaves[count - i]);
        }
        const auto cheapest = std::min_element(costs.begin() + 1, costs.end());
        if (*cheapest >= best_cost) continue;
        best_cost = *cheapest;
        split = cheapest - costs.begin();
        std::ranges::copy(leaves, best_order.begin());
    }

    Node parent{.subtree_size = 2 * count - 1};
    for (const Node& leaf : leaves) enclose(parent, leaf);
    nodes_.push_back(parent);
    add_subtree(std::span(best_order).first(split));
    add_subtree(std::span(best_order).subspan(split));
}

std::optional<Hit> Bvh::intersect(const Ray& ray, float max_distance) const {
    const glm::vec3 reciprocal = 1.0f / ray.direction;
    std::optional<Hit> nearest;
    for (auto node = nodes_.begin(); node != nodes_.end();) {
        const glm::vec3 to_low = (node->low - ray.origin) * reciprocal;
        const glm::vec3 to_high = (node->high - ray.origin) * reciprocal;
        const glm::vec3 entries = glm::min(to_low, to_high);
        const glm::vec3 exits = glm::max(to_low, to_high);
        if (std::max({entries.x, entries.y, entries.z, 0.0f}) > std::min({exits.x, exits.y, exits.z, max_distance})) {
            node += node->subtree_size;
            continue;
        }
        if (node->subtree_size == 1) {
            const auto hit = node->box ? sample::intersect(*node->box, ray, max_distance)
                                       : sample::intersect(*node->sphere, ray, max_distance);
            if (hit) {
                nearest = hit;
                max_distance = hit->distance;
            }
        }
        ++node;
    }
    return nearest;
}

}  // namespace gloam::sample
