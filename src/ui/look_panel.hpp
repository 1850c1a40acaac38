#pragma once

#include "graph/plan.hpp"
#include "look/look.hpp"

namespace gloam::ui {

/// The effect stack: add, drag, clone, switch, reset, remove, and every parameter. True if the look changed.
/// `problem` shows under the effect that it is about.
bool look_panel(Look& look, const Catalog& catalog, std::string_view problem);

/// The plan's passes with their device time.
void time_panel(const Plan& plan, std::span<const double> milliseconds);

/// Wrapped text in the colour of errors.
void problem_text(std::string_view text);

/// gloam's colours and spacing, for the current context.
void apply_style();

}  // namespace gloam::ui
