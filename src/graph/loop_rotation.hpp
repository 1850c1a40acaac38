#pragma once

#include <string>

#include "graph/device_profile.hpp"

namespace gloam {

/// For a processor, the same shader with `for` loops that test at their end. lavapipe leaves a loop only there, so it
/// runs the body of an ordinary one once more than asked, with every thread masked.
///
/// It takes loops with a head of one line, a body in braces, and no attribute or directive. Lines keep their numbers.
std::string with_loops_for(const DeviceProfile& device, const std::string& glsl);

}  // namespace gloam
