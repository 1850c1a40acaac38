#pragma once

#include "graph/plan.hpp"
#include "look/look.hpp"

namespace gloam::ui {

/// Draws more controls at the top of an open effect, which is given by its index. It must not change the list.
using EffectExtras = std::function<void(std::size_t)>;

/// The effect stack: add, drag, clone, switch, reset, remove, and every parameter. True if the look changed.
/// `problem` shows under the effect that it is about.
bool look_panel(Look& look, const Catalog& catalog, std::string_view problem, const EffectExtras& extras = {});

/// Names the effect if its label is taken, so that key bindings and --set stay unambiguous. A full look stays as it is.
void insert_effect(Look& look, std::size_t index, Effect effect);

/// The plan's passes with their device time.
void time_panel(const Plan& plan, std::span<const double> milliseconds);
void time_row(const std::string& pass, double milliseconds);

/// Wrapped text in the colour of errors.
void problem_text(std::string_view text);

/// gloam's colours and spacing, for the current context.
void apply_style();

}  // namespace gloam::ui
