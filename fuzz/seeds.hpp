#pragma once

// Small, sound files that use much of each format. Those that gloam can write are written at `path` first.

#include <filesystem>
#include <string>
#include <vector>

namespace gloam::fuzz {

using Seeds = std::vector<std::string>;

Seeds look_seeds(const std::filesystem::path& path);
Seeds effect_seeds(const std::filesystem::path& path);
Seeds preset_seeds(const std::filesystem::path& path);
Seeds level_seeds(const std::filesystem::path& path);
Seeds model_seeds(const std::filesystem::path& path);
Seeds sheet_seeds(const std::filesystem::path& path);
Seeds cube_seeds(const std::filesystem::path& path);
Seeds lut_seeds(const std::filesystem::path& path);
Seeds cube_map_seeds(const std::filesystem::path& path);
Seeds image_seeds(const std::filesystem::path& path);

}  // namespace gloam::fuzz
