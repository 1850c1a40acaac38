#pragma once

#include "look/effect.hpp"

namespace gloam::layer {

/// A game's settings, all at their defaults. They are declared like an effect's keys, and so get the same checks
/// and controls. docs/games.md lists them.
Effect default_settings();

}  // namespace gloam::layer
