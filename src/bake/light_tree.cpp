#include "bake/light_tree.hpp"

#include <algorithm>
#include <span>

#include "bake/sampler.hpp"

namespace gloam::bake {

LightTree::LightTree(std::vector<Source> sources) : sources_(std::move(sources)) {
    if (empty()) return;
    build(0, static_cast<int>(sources_.size()), 0);
    place_of_id_.resize(std::ranges::max(sources_, {}, &Source::id).id + 1, -1);
    for (int i = 0; i < std::ssize(sources_); ++i) place_of_id_[sources_[i].id] = i;
}

void LightTree::build(int begin, int end, int depth) {
    const std::span<Source> sources(&sources_[begin], end - begin);
    Box box;
    Box centers;
    float candela = 0;
    for (const Source& source : sources) {
        box.add(source.box.low);
        box.add(source.box.high);
        centers.add(source.box.center());
        candela += source.candela;
    }
    const std::size_t index = nodes_.size();
    nodes_.push_back({box.center(), (box.high - box.low) / 2.0f, candela, begin});
    if (sources.size() == 1) return;

    const glm::vec3 size = centers.high - centers.low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const auto is_low = [&](const Source& source) { return source.box.center()[axis] < centers.center()[axis]; };
    int split = end - static_cast<int>(std::ranges::partition(sources, is_low).size());
    constexpr int deepest = 40;
    if (split == begin || split == end || depth > deepest) split = (begin + end) / 2;
    nodes_[index].split = split;
    build(begin, split, depth + 1);
    nodes_[index].second = static_cast<int>(nodes_.size());
    build(split, end, depth + 1);
}

float LightTree::importance(const Node& node, glm::vec3 position, glm::vec3 normal) const {
    const glm::vec3 offset = node.center - position;
    const float distance_squared = glm::dot(offset, offset);
    const float spread_squared = distance_squared + glm::dot(node.half_size, node.half_size) + 1e-12f;
    float share = 1;
    if (normal != glm::vec3(0)) {
        const float top = glm::dot(offset, normal) + glm::dot(node.half_size, glm::abs(normal));
        share = std::max(top, 0.0f) / std::sqrt(spread_squared);
    }
    if (node.second == 0 && node.half_size == glm::vec3(0)) {
        const Source& lamp = sources_[node.split];
        if (lamp.range > 0 && distance_squared > lamp.range * lamp.range) return 0;
        if (-glm::dot(offset, lamp.front) < lamp.cutoff * std::sqrt(distance_squared)) return 0;
    }
    return node.candela * share / spread_squared;
}

LightTree::Choice LightTree::descend(glm::vec3 position, glm::vec3 normal, const auto& goes_first) const {
    float chance = 1;
    const Node* node = nodes_.data();
    while (node->second != 0) {
        const float first = importance(node[1], position, normal);
        const float both = first + importance(nodes_[node->second], position, normal);
        if (!(both > 0)) return {};
        const float share = first / both;
        const bool is_first = goes_first(*node, share);
        chance *= is_first ? share : 1 - share;
        node = is_first ? node + 1 : &nodes_[node->second];
    }
    return {sources_[node->split].id, chance};
}

LightTree::Choice LightTree::choose(glm::vec3 position, glm::vec3 normal, float& random) const {
    return descend(position, normal, [&](const Node&, float share) {
        const bool is_first = random < share;
        random = std::min(is_first ? random / share : (random - share) / (1 - share), below_one);
        return is_first;
    });
}

float LightTree::chance(glm::vec3 position, glm::vec3 normal, int id) const {
    const int place = id < std::ssize(place_of_id_) ? place_of_id_[id] : -1;
    if (place < 0) return 0;
    return descend(position, normal, [&](const Node& node, float) { return place < node.split; }).chance;
}

}  // namespace gloam::bake
