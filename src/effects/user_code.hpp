#pragma once

#include "graph/glsl_module.hpp"
#include "look/effect_header.hpp"

namespace gloam {

/// The function of a user's file that gives a pixel.
inline constexpr std::string_view user_entry = "effect";
/// The function of a user's file that changes a material.
inline constexpr std::string_view surface_entry = "surface";

/// Holds a user's code to its header, and finds what the compiler would report in generated code or with no place.
/// Throws with the user's file and line.
void check_user_code(const GlslModule& module, const EffectHeader& header);

}  // namespace gloam
