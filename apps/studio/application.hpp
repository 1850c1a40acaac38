#pragma once

#include "options.hpp"

namespace gloam::studio {

/// Runs the window until the user quits. Throws if it cannot start, or a file of the options cannot be opened.
void run(const Options& options);

}  // namespace gloam::studio
