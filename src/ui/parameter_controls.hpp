#pragma once

#include "look/effect.hpp"

namespace gloam::ui {

/// The control that suits the parameter, with its help on hover; a right click resets it. True if it changed.
/// Its label is the parameter's name, unless another is given.
bool parameter_control(Effect& effect, const Parameter& parameter, const std::string& label = "");

/// Shows `text` while the last item is hovered.
void help(std::string_view text);

}  // namespace gloam::ui
