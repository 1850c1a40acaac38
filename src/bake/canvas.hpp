#pragma once

#include "bake/texel_grid.hpp"
#include "bake/tracer.hpp"

namespace gloam::bake {

// Paths for each texel, if the level does not say.
inline constexpr std::uint32_t fewest_paths = 32;
inline constexpr std::uint32_t most_paths = 1024;

struct TexelTally {
    Tally direct, indirect;
    std::uint32_t paths = 0;
    std::uint32_t wanted = 0;  ///< by the end of this round
};

/// A sheet's lightmap as it is traced.
class Canvas {
public:
    Canvas(const World& world, int sheet, const Atlas& atlas, const BakeControl& control);

    int sheet() const { return sheet_; }
    /// One for each texel.
    std::span<TexelTally> tallies() { return tallies_; }
    std::span<const TexelTally> tallies() const { return tallies_; }

    /// Gives a texel the paths that it wants, and says how many that added.
    std::uint32_t trace(const Tracer& tracer, std::size_t index);

    /// How many paths each texel should have in the end. Noise in less light than `darkest` lux does not count.
    std::vector<float> needs(float darkest) const;

    /// The direct and the indirect light, denoised and padded.
    using Layers = std::array<std::vector<glm::vec4>, 2>;
    Layers developed() const;

private:
    const World& world_;
    int sheet_;
    TexelGrid grid_;
    std::vector<TexelTally> tallies_;
};

}  // namespace gloam::bake
