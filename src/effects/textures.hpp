#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// The textures that gloam makes itself, and that a File parameter can offer. They repeat without a seam.
std::vector<std::string> surface_textures();

/// One of gloam's textures by name, or else the look's file, as sRGB-encoded vec4.
ImageId texture(Builder& builder, const std::string& name);

}  // namespace gloam::effects
