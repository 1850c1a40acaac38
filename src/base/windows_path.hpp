#pragma once

#include <filesystem>
#include <string>

namespace gloam {

/// The file that Windows would open for `name` in `folder`: backslashes separate folders, and where nothing has a
/// name exactly, the case of A to Z does not count. Throws if that fits two files. It need not exist.
std::filesystem::path find_as_windows_does(const std::filesystem::path& folder, std::string name);

}  // namespace gloam
