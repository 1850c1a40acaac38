#pragma once

#include <filesystem>

namespace gloam {

/// Whether it is named as a file that write_picture writes.
bool has_image_extension(const std::filesystem::path& path);

/// Whether the type of image that its extension names has alpha.
bool can_hold_alpha(const std::filesystem::path& path);

/// Whether it starts as a file that read_picture reads.
bool has_image_content(const std::filesystem::path& path);

}  // namespace gloam
