#pragma once

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// The hatching that gloam makes itself. Each is level strokes about 8 texels apart, and repeats without a seam.
std::vector<std::string> hatch_textures();

/// One of gloam's hatches by name, or else the look's file. Either way, white is bare paper.
ImageId hatch_texture(Builder& builder, const std::string& name);

}  // namespace gloam::effects
