#pragma once

#include <vector>

#include "scene/box.hpp"

namespace gloam::bake {

/// Chooses among many lights by what each is likely to give to one place (Conty Estevez and Kulla 2018).
class LightTree {
public:
    struct Source {
        int id = 0;
        Box box;
        float candela = 0;  ///< at the most
        // Of a source that is a point:
        glm::vec3 front{0};
        float cutoff = -1;  ///< the cosine to `front` at which its light ends
        float range = 0;    ///< 0 is no limit
    };

    explicit LightTree(std::vector<Source> sources);
    bool empty() const { return sources_.empty(); }

    struct Choice {
        int id = 0;
        float chance = 0;  ///< 0 if none reaches the place
    };
    /// `normal` may be zero. `random` is used up only in part, and left evenly spread.
    Choice choose(glm::vec3 position, glm::vec3 normal, float& random) const;
    /// That `choose` gives this id.
    float chance(glm::vec3 position, glm::vec3 normal, int id) const;

private:
    struct Node {
        glm::vec3 center{0};
        glm::vec3 half_size{0};
        float candela = 0;
        int split = 0;   ///< the first source of its second child; a leaf's own source
        int second = 0;  ///< its first child comes next; 0 in a leaf
    };

    void build(int begin, int end, int depth);
    float importance(const Node& node, glm::vec3 position, glm::vec3 normal) const;
    /// Walks to a leaf. `goes_first(node, its first child's share)` picks the way.
    Choice descend(glm::vec3 position, glm::vec3 normal, const auto& goes_first) const;

    std::vector<Source> sources_;
    std::vector<Node> nodes_;
    std::vector<int> place_of_id_;
};

}  // namespace gloam::bake
