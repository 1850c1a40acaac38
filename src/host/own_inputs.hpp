#pragma once

// gloam never writes over a file that it reads.

#include <filesystem>

#include "look/look.hpp"

namespace gloam {

using Paths = std::vector<std::filesystem::path>;

/// Its LUTs, textures and code.
Paths files_of(const Look& look);

/// Throws if `output` is one of `inputs`, by any name or link. `way_out` ends the message.
void refuse_to_replace(const std::filesystem::path& output, const Paths& inputs, std::string_view way_out = "");

}  // namespace gloam
