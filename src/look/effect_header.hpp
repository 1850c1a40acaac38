#pragma once

#include "look/effect.hpp"

namespace gloam {

/// How much of the picture a user's effect sees.
enum class UserStage { Color, Pixel, Warp, Window };

/// What the comment that starts a user's GLSL file declares. See docs/writing-an-effect.md.
struct EffectHeader {
    EffectType type;  ///< its purpose, signal, depth and parameters
    UserStage stage = UserStage::Color;
    int radius = 1;  ///< of a window
};

/// Throws with `file` and the line. `glsl` is the whole file, with plain line feeds.
EffectHeader parse_effect_header(std::string_view glsl, std::string_view file);

}  // namespace gloam
