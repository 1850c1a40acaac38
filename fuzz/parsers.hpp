#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::fuzz {

/// One of gloam's parsers, behind the call that reads a user's file.
struct Parser {
    std::string_view name;  ///< it is also the name of the file that it is given
    /// Small, sound files. It may use the path for scratch.
    std::vector<std::string> (*seeds)(const std::filesystem::path&);
    /// May throw a gloam::Error, and nothing else.
    void (*read)(const std::filesystem::path&);
    /// Mends checksums, which would keep all other damage from the parser.
    void (*mend)(std::string&) = [](std::string&) {};

    /// Writes `bytes` into `folder` and reads them. Gives the Error's message, or nothing.
    std::string error_for(std::string bytes, const std::filesystem::path& folder) const;
};

std::span<const Parser> parsers();

}  // namespace gloam::fuzz
