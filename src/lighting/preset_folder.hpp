#pragma once

#include "lighting/preset.hpp"
#include "look/effect.hpp"

namespace gloam {

inline constexpr std::string_view preset_manifest = "lighting.toml";
inline constexpr Range ev100_limit{-30, 30};

/// The key that says what a preset's LUT takes.
Parameter lut_space_key();

/// Harmonics in a document, as rows of red, green and blue.
Parameter harmonics_key(std::string_view name, std::string_view help);
Rows to_rows(const Harmonics& harmonics);
Harmonics harmonics_of(const Effect& record, std::string_view key);

/// Writes lighting.toml, the cube maps, a thumbnail and a copy of the LUT. Other files in the folder stay.
void write_preset(const std::filesystem::path& folder, const LightingPreset& preset);

/// Its name is the folder's.
LightingPreset read_preset(const std::filesystem::path& folder);

/// The user's library: a folder of presets' folders.
std::filesystem::path lighting_library();

/// The folder in `library` for a preset of this name. Throws if the name is a built-in's, or cannot be a folder's.
std::filesystem::path library_place(const std::filesystem::path& library, const std::string& name);

}  // namespace gloam
