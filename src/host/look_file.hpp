#pragma once

#include "look/look.hpp"

namespace gloam {

struct LoadedLook {
    Look look;
    std::string toml;  ///< the text that it was read from, or that an import gives
    std::filesystem::path origin;
    std::vector<std::string> notes;  ///< what an import left out or changed
};

/// Loads a shipped look by name, a `.toml` look, or a ReShade `.ini` preset.
LoadedLook load_look(const std::string& name_or_path, const Catalog& catalog);

/// Whether load_look takes the file for another program's preset.
bool is_preset_name(const std::filesystem::path& path);
std::vector<std::string> shipped_look_names();
/// Throws, with the nearest name, if there is none.
EmbeddedFile shipped_look(const std::string& name);

}  // namespace gloam
