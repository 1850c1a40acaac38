#pragma once

#include "bake/edges.hpp"
#include "bake/raster.hpp"

namespace gloam::bake {

/// Triangles that lie flat together without overlapping.
struct Chart {
    std::vector<int> triangles;
    std::vector<Corners2> corners;  ///< in metres, from 0 to `size`
    glm::vec2 size{0};
    bool is_from_uv = false;
};

/// Cuts a placement into charts: the islands of its second UV set where they can serve, and else patches that are
/// projected along a normal. Triangles without area are left out.
std::vector<Chart> make_charts(const World& world, const Edges& edges, TriangleRange range);

Corners2 second_uv(const World& world, int triangle);

/// Whether two of these triangles, which lie between 0 and `size`, cover the same place.
bool overlap(std::span<const Corners2> triangles, glm::vec2 size);

}  // namespace gloam::bake
