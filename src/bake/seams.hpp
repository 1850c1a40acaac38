#pragma once

#include "bake/atlas.hpp"

namespace gloam::bake {

/// The edges at which a smooth surface is cut between two charts, of one model or of two.
class Seams {
public:
    Seams(const World& world, const Edges& edges, std::span<const Atlas> atlases);

    struct Picture {
        Extent size;
        std::span<glm::vec4> pixels;
    };
    /// Changes the pixels along the seams until both sides filter to the same light. One picture for each atlas.
    void stitch(std::span<const Picture> pictures) const;

private:
    struct Side {
        int sheet = 0;
        glm::vec2 from{0};
        glm::vec2 to{0};
    };
    std::vector<std::array<Side, 2>> seams_;
};

}  // namespace gloam::bake
