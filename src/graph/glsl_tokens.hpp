#pragma once

#include <span>
#include <vector>

#include "base/embedded.hpp"

namespace gloam {

/// A word, a number or a single mark of GLSL.
struct Token {
    std::string_view text;
    int line = 0;
    int directive = 0;  ///< the line on which its preprocessor directive starts; 0 outside one

    bool is_name() const;
    bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::span<const Token>;

/// Comments and spaces are dropped. Throws if a comment never ends.
std::vector<Token> tokenize(EmbeddedFile file);

}  // namespace gloam
