#pragma once

#include "graph/device_profile.hpp"
#include "graph/graph.hpp"

namespace gloam {

/// The GLSL of a pass's uniform block.
std::string uniform_declarations(const std::vector<Uniform>& members, const DeviceProfile& device);

/// How GLSL reads one member.
std::string uniform_access(std::string_view name, bool is_array, const DeviceProfile& device);

}  // namespace gloam
