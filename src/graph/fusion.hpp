#pragma once

#include "graph/device_profile.hpp"
#include "graph/graph.hpp"

namespace gloam {

/// The stages that run as one dispatch: a root, and everything that it reads that is not stored.
struct FusedPass {
    std::vector<int> stages;      ///< in graph order; the root is last
    std::optional<ImageId> tile;  ///< an unstored image that a window stage reads
    int tile_radius = 0;
    float cost_per_pixel = 0;

    int root() const { return stages.back(); }
};

struct Fusion {
    std::vector<bool> stored;  ///< by image
    std::vector<FusedPass> passes;

    bool is_stored(ImageId image) const { return stored[static_cast<std::size_t>(image)]; }
};

/// Chooses which images reach memory, so that the frame costs least on `device`. The others are computed where
/// they are read. Stages that the output does not depend on are dropped.
Fusion fuse(const Graph& graph, const DeviceProfile& device);

/// A pass for each stage that the output depends on.
Fusion leave_unfused(const Graph& graph, const DeviceProfile& device);

/// `root` and the unstored stages that it reads at the same pixel, in graph order. Reads of `tile` end the search.
std::vector<int> stages_at_pixel(const Graph& graph, const std::vector<bool>& stored, int root,
                                 std::optional<ImageId> tile = {});

}  // namespace gloam
