#pragma once

#include "look/look.hpp"

namespace gloam {

/// SHA-256, in hexadecimal, of all that decides a look's picture. docs/embedding.md defines the text that is hashed;
/// servers store the result, so that text must never change for a look that exists.
std::string look_hash(const Look& look);

}  // namespace gloam
