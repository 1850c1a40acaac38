#pragma once

// What an effect's definition includes. The effect's name and GLSL file come from the name of its source file.

#include <algorithm>
#include <cmath>

#include "graph/builder.hpp"

namespace gloam::effects {

using namespace parameter;

/// NAME.glsl of this folder or one below it.
EmbeddedFile shader(const std::string& name);

}  // namespace gloam::effects
