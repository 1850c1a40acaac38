#pragma once

// Numbers as they are typed into spreadsheets and command lines. `key` names them in errors.

#include "look/parameter.hpp"

namespace gloam {

/// Takes a decimal point or comma, and spaces between thousands. Throws where a mark could mean either, as in 1,500;
/// 1.500 is in doubt only where commas are decimal.
float typed_number(const std::string& key, const std::string& text, bool comma_is_decimal);

/// Takes "1,2.5,3", "1 2,5 3", "1; 2,5; 3" and "[1, 2.5, 3]".
Numbers typed_triple(const std::string& key, const std::string& text);

}  // namespace gloam
