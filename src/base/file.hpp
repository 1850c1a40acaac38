#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace gloam {

/// The whole file. If it is missing, the error suggests the nearest name in its folder.
std::string read_file(const std::filesystem::path& path);

/// Throws read_file's error unless `path` is a file.
void require_file(const std::filesystem::path& path);

/// A word without a dot or a slash names something built in, such as a look. Anything else is a path.
bool is_bare_name(std::string_view name_or_path);

/// Writes beside the target and renames, so a failure leaves neither half a file nor a damaged old one.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace gloam
