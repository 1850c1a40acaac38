#pragma once

// Saving into the text that a person wrote, with its comments, order and spelling kept.

#include "look/look.hpp"

namespace gloam {

/// `text`, changed as little as it takes to hold `look`, which was parsed from it and then edited.
std::string rewrite_look(std::string_view text, const std::filesystem::path& origin, const Look& look,
                         const Catalog& catalog);

/// `text`, a file that parse_settings read, changed to hold `settings`.
std::string rewrite_settings(std::string_view text, const Effect& settings);

}  // namespace gloam
