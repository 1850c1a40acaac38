#pragma once

#include "scene/model.hpp"

namespace gloam::sample {

/// A `.glb` with what the workshop makes: meshes with one UV set, and materials with base colour and normal maps.
void write_glb(const std::filesystem::path& path, const Model& model);

}  // namespace gloam::sample
