#pragma once

// The parts of a look that grading works with.

#include "look/look.hpp"

namespace gloam {

/// The look with only its first `count` effects.
Look first_effects(Look look, std::size_t count);

/// How many effects it takes to reach the one that --set would call `label`; 0 for "input".
std::size_t count_through(Look look, std::string_view label);

/// The look up to its first `tonemap` or `lut`: the picture that a colourist grades.
Look ungraded(Look look);

/// The look with every `lut` switched off.
Look without_luts(Look look);

struct ColorWork {
    Look look;                       ///< the effects whose result depends on a pixel's colour alone
    std::vector<std::string> notes;  ///< each names an effect that is left out, and why
};

/// What a LUT can hold of a look.
ColorWork color_work(const Look& look);

}  // namespace gloam
