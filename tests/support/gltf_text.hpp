#pragma once

#include <vector>

#include "support/files.hpp"

namespace gloam::test {

/// Writes NAME.gltf and NAME.bin. Each list of floats becomes an accessor of the type before it. `rest` holds the other
/// members of the file's root, with ' for ".
std::filesystem::path write_gltf(const ScratchFolder& folder, const std::string& name,
                                 const std::vector<std::pair<std::string, std::vector<float>>>& accessors,
                                 std::string rest);

/// A square of 2 m that faces +Z, as a strip. `material` is its JSON, and `more` adds to the root.
std::filesystem::path write_card(const ScratchFolder& folder, const std::string& material,
                                 const std::string& more = "");

}  // namespace gloam::test
