#pragma once

#include "lighting/recipe.hpp"

namespace gloam::cli {

struct MakeLightingOptions {
    Recipe recipe;
    std::string output;
};

struct BuildLightingOptions {
    std::string sheet;
    std::string output;
};

/// How a recipe's key appears on the command line.
struct RecipeOption {
    std::string name;
    std::string value;
    std::string help;
};
RecipeOption recipe_option(const Parameter& key);

void make_lighting(const MakeLightingOptions& options);
void build_lighting(const BuildLightingOptions& options);
void list_lighting(const bool& wants_json);

}  // namespace gloam::cli
