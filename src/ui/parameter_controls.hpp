#pragma once

#include "look/effect.hpp"

namespace gloam::ui {

/// The control that suits the parameter, with its help on hover; a right click resets it. True if it changed.
bool parameter_control(Effect& effect, const Parameter& parameter);

/// Shows `text` while the last item is hovered.
void help(std::string_view text);

}  // namespace gloam::ui
