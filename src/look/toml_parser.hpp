#pragma once

#include "look/toml_values.hpp"

namespace gloam {

/// Throws an Error that starts with `file` and the line.
toml::table parse_toml(std::string_view text, std::string_view file);

}  // namespace gloam
