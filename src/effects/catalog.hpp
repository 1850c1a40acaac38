#pragma once

#include "look/effect.hpp"

namespace gloam {

/// The effects that come with gloam, by name.
Catalog built_in_effects();

}  // namespace gloam
