#pragma once

#include "lighting/preset.hpp"

namespace gloam {

/// A preset that is computed when it is asked for.
struct BuiltInLighting {
    std::string_view name;
    LightingPreset (*make)();
};

std::span<const BuiltInLighting> built_in_lightings();

/// Null if there is none of that name.
const BuiltInLighting* find_built_in_lighting(std::string_view name);

}  // namespace gloam
