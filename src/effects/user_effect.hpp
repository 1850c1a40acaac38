#pragma once

#include "look/effect.hpp"

namespace gloam {

/// The effect that a user's GLSL file declares, named after the file. Throws with the file and line of a mistake,
/// apart from those that only the compiler finds.
EffectType user_effect(const std::filesystem::path& path, std::string_view text);

/// A material's surface function, in the same form. The type declares no stages.
EffectType user_surface(const std::filesystem::path& path, std::string_view text);

}  // namespace gloam
