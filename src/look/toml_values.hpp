#pragma once

// toml++ takes seconds to compile, so only this folder's readers and writers include this.
#include <toml++/toml.h>

#include "look/parameter.hpp"

namespace gloam {

/// Throws, naming `key`, if no parameter could hold the node.
Value to_value(const toml::node& node, std::string_view key);

/// A table's entries in the order of the file, so that the first mistake is the one reported.
std::vector<std::pair<std::string_view, const toml::node*>> in_file_order(const toml::table& table);

}  // namespace gloam
