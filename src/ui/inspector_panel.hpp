#pragma once

// The pixel inspector and the scopes. Build the graph with the Probe, and give these what read_inspection() finds.

#include "grading/inspection.hpp"
#include "look/look.hpp"

namespace gloam::ui {

/// Chooses the effect after which the picture is sampled, and the pixel of a frame of `size`.
void probe_controls(Probe& probe, const Look& look, Extent size);

enum class Readout { Ev100, Luminance, Red, Green, Blue };

/// The 7 x 7 pixels in their colours, each with the number that `readout` chooses, and all numbers of the centre.
void inspector_panel(const Inspection& inspection, Readout& readout);

/// One scope, as wide as the window, and a choice of which. It is drawn with rectangles, and so needs no texture.
void scope_panel(const SignalPicture& picture, ScopeKind& kind);

}  // namespace gloam::ui
