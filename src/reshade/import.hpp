#pragma once

#include "look/look.hpp"

namespace gloam::reshade {

struct Import {
    Look look;
    std::vector<std::string> notes;  ///< what was left out or changed, for the user
};

/// Translates a ReShade preset. `origin` names it in messages. Throws if nothing of it can be translated.
Import import_preset(std::string_view text, const std::filesystem::path& origin, const Catalog& catalog);

}  // namespace gloam::reshade
