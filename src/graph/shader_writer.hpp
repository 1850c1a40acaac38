#pragma once

#include "graph/plan.hpp"

namespace gloam {

/// Joins the GLSL of a pass's stages into one compute shader. Sizes and parameters stay out of the text, so that
/// one compiled shader serves every resolution and every position of a slider.
Pass write_pass(const Graph& graph, const Fusion& fusion, const FusedPass& fused, const PlanOptions& options);

}  // namespace gloam
