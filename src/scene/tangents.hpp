#pragma once

// The frame at each vertex of a mesh that came without one.

#include "scene/model.hpp"

namespace gloam {

/// Gives each triangle vertices of its own, with its normal.
void make_flat(Mesh& mesh);

/// Tangents along u, weighted by the corners' angles as MikkTSpace's are. Vertices on a mirror seam are split.
void make_tangents(Mesh& mesh, int uv_set);

}  // namespace gloam
