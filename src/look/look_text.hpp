#pragma once

#include "look/look.hpp"

namespace gloam {

/// Reads a look from TOML. `origin` names it in messages, and its folder is where the look's files are.
Look parse_look(std::string_view text, const std::filesystem::path& origin, const Catalog& catalog);

/// Applies "effect.key=value" or "look.key=value". The value is TOML; text needs no quotes and a list no brackets.
void apply_setting(Look& look, std::string_view setting);

/// The look as TOML, with the keys that were set.
std::string to_toml(const Look& look);
std::string to_toml(const Effect& effect);
std::string to_toml(const KeyBinding& binding);

/// Reads a file of settings, which are declared like an effect's keys. "a.b" is the key b of the table [a].
Effect parse_settings(std::string_view text, const std::filesystem::path& origin, Effect defaults);

}  // namespace gloam
