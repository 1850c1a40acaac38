#pragma once

// What a user's GLSL must keep to, so that it means the same beside other effects as it does alone.

#include "graph/glsl_module.hpp"
#include "graph/glsl_tokens.hpp"

namespace gloam {

/// Throws, with the file and line, at directives and words that would reach beyond the file.
void check_user_tokens(std::string_view file, Tokens tokens);

/// Throws, with the file and line, unless it is a function, a struct, a constant or a directive.
void check_user_declaration(std::string_view file, const Declaration& declaration, Tokens tokens);

/// The names that a declaration introduces besides its first: `b` in `const int a = 1, b = 2;`, and macros within it.
std::vector<std::string_view> further_names(Tokens tokens);

}  // namespace gloam
