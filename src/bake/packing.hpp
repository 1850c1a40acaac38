#pragma once

#include "bake/charts.hpp"

namespace gloam::bake {

/// Charts at one density, ready to be packed by their outlines, so that small ones fill the gaps between large ones.
class Packer {
public:
    /// With a `gutter` of 1, no texel that filtering reads belongs to two charts. With 2, that stays true when the
    /// result is stretched to any larger size.
    Packer(std::span<const Chart> charts, float texels_per_metre, int gutter);

    struct Packing {
        Extent size;
        struct Place {
            glm::ivec2 corner{0};
            int turns = 0;
        };
        std::vector<Place> places;
    };

    /// The smallest of a few tries, among those that fit a square of side `limit`. It has no size if none does.
    Packing pack(int limit) const;

    /// Where one of a chart's triangles goes, in texels.
    Corners2 placed(int chart, const Corners2& corners, const Packing::Place& place) const;

private:
    struct Run {
        int y = 0;
        int begin = 0;
        int end = 0;
    };
    struct Outline {
        Extent size;
        std::vector<Run> runs;  ///< the longest first
    };
    struct Piece {
        glm::vec2 scale{0};
        glm::ivec2 span{0};  ///< its rectangle, in whole texels
        std::array<Outline, 4> turned;
        int cells = 0;
    };
    class FreeSpace;

    Outline outline(int chart, const Chart& source, int turns) const;
    Packing pack_into(int width) const;

    int gutter_;
    std::vector<Piece> pieces_;
    std::vector<int> largest_first_;
};

}  // namespace gloam::bake
