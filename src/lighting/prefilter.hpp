#pragma once

#include "lighting/cube.hpp"

namespace gloam {

/// The sky, and then smaller levels as GGX reflects it straight back (Karis 2013), with glTF's roughness rising evenly
/// to 1. The side must be a power of two, and 16 or more.
std::vector<Cube> prefiltered(Cube sky);

}  // namespace gloam
