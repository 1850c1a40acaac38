#pragma once

#include "base/layer.hpp"
#include "look/effect.hpp"

namespace gloam {

/// How much of the picture a user's effect sees. A surface function is a material's, and sees none.
enum class UserStage { Color, Pixel, Warp, Window, Surface };

/// What the comment that starts a user's GLSL file declares. See docs/writing-an-effect.md.
struct EffectHeader {
    EffectType type;  ///< its purpose, signal, depth and parameters
    UserStage stage = UserStage::Color;
    int radius = 1;  ///< of a window
    std::vector<Layer> layers;
};

/// Throws with `file` and the line. `glsl` is the whole file, with plain line feeds.
EffectHeader parse_effect_header(std::string_view glsl, std::string_view file);

}  // namespace gloam
