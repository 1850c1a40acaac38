#pragma once

#include "look/look.hpp"

namespace gloam {

/// How long a frame goes on affecting later ones: the sum of `params.memory` over the kernels that keep state.
double seconds_remembered(Look look);

}  // namespace gloam
