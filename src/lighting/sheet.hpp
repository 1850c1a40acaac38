#pragma once

#include "lighting/recipe.hpp"

namespace gloam {

/// A CSV file with one preset in each row. Commas, semicolons or tabs separate its cells, and its files are relative
/// to it. Columns that are not a Recipe's keys are named in `notes`.
std::vector<Recipe> read_sheet(const std::filesystem::path& path, std::vector<std::string>& notes);

}  // namespace gloam
