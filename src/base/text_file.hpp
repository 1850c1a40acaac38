#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gloam {

/// A look, level or preset, as it is stored. Throws if it is too long for one, or is UTF-16.
std::string read_text(const std::filesystem::path& path);

/// Without a byte-order mark, and with a line feed in place of any other line end.
std::string with_plain_lines(std::string_view text);

}  // namespace gloam
