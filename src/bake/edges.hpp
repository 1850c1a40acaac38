#pragma once

#include "bake/world.hpp"

namespace gloam::bake {

/// Where triangles meet without a crease, within a model or between two. Edge 3 t + i runs from corner i of triangle t
/// to the next.
class Edges {
public:
    explicit Edges(const World& world);

    /// The other triangle's edge, or a negative number.
    int twin(int edge) const { return twins_[edge]; }

    /// The corners of the edge's triangle at its two ends, in an order that its twin shares.
    std::array<int, 2> ends(int edge) const {
        const std::array<int, 2> forward{edge % 3, (edge + 1) % 3};
        return is_reversed_[edge] ? std::array{forward[1], forward[0]} : forward;
    }

private:
    std::vector<int> twins_;
    std::vector<bool> is_reversed_;
};

}  // namespace gloam::bake
