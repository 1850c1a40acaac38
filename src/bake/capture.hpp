#pragma once

#include "bake/baker.hpp"
#include "lighting/recipe.hpp"

namespace gloam {

/// Path-traces what is seen from the recipe's `at`, for make_preset. It sees what a bake sees, with lamps as small
/// discs, and has the level's sun if that reaches the place. Throws Stopped or Error.
Surroundings capture_surroundings(const Scene& scene, const Recipe& recipe, BakeControl& control);

/// For Recipe::digest.
std::string capture_digest(const Scene& scene);

}  // namespace gloam
