#pragma once

#include "graph/graph.hpp"

namespace gloam {

/// Gives more digits to each image whose rounding would reach a stage that amplifies it, however far downstream.
void widen_before_amplifiers(Graph& graph);

PixelFormat full_floats(int channels);

}  // namespace gloam
