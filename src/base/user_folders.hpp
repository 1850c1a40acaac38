#pragma once

#include <cstdlib>
#include <filesystem>

namespace gloam {

/// gloam's folder under an XDG base directory, which is `variable` or else `in_home`. Empty if there is no home.
inline std::filesystem::path user_folder(const char* variable, const char* in_home) {
    if (const char* base = std::getenv(variable); base != nullptr && *base == '/')
        return std::filesystem::path(base) / "gloam";
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/')
        return std::filesystem::path(home) / in_home / "gloam";
    return {};
}

}  // namespace gloam
