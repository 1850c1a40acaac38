#pragma once

#include "graph/device_profile.hpp"
#include "graph/glsl_module.hpp"

namespace gloam {

/// What `uses` need of library.glsl and color/*.glsl, in the forms that suit `device`.
std::string library_code(std::vector<NameUse> uses, const DeviceProfile& device);

}  // namespace gloam
