#pragma once

#include "look/look.hpp"

namespace gloam {

/// The look whose numbers are `amount` of the way, 0 to 1, from one look's to another's. A key that either look sets
/// is set, so every amount gives the same keys. Throws, naming the difference, unless the looks differ only in numbers.
Look blended(const Look& from, const Look& to, float amount);

}  // namespace gloam
