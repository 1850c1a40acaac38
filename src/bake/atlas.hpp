#pragma once

#include "bake/baker.hpp"
#include "bake/charts.hpp"

namespace gloam::bake {

/// Of the fronts of all lightmaps together. The sun's masks may have four times as many.
inline constexpr std::size_t max_texels = std::size_t{1} << 24;

/// Where one sheet's triangles lie in its lightmap.
struct Atlas {
    TriangleRange triangles;        ///< none if it has no lightmap
    std::vector<Corners2> corners;  ///< from 0 to 1
    std::vector<int> charts;        ///< of each triangle; negative if it has no area
    Extent size;
    Extent mask_size;

    const Corners2& corners_of(int triangle) const { return corners[triangle - triangles.first]; }
};

/// One for each sheet. A back is laid out as its front is.
std::vector<Atlas> make_atlases(const World& world, const Edges& edges, const BakeControl& control,
                                std::vector<std::string>& notes);

}  // namespace gloam::bake
