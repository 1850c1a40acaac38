#pragma once

#include "host/processor.hpp"
#include "io/alpha.hpp"

namespace gloam {

/// Between a file of floats and one of integers, alpha changes its meaning. The look then sees straight colour.
class AlphaConversion {
public:
    /// Makes the frame's colour straight, if need be. An output without alpha gets the colour as it is stored.
    AlphaConversion(Frame& frame, PixelFormat output, bool output_has_alpha) {
        const bool from_floats = traits(frame.picture.pixels.format()).is_float;
        const bool is_coverage = frame.picture.has_alpha && !frame.alpha_is_ui_mask;
        if (!is_coverage || !output_has_alpha || from_floats == traits(output).is_float) return;
        if (from_floats) unpremultiply(frame.picture.pixels);
        multiplies_ = !from_floats;
    }

    Picture finished(Picture result) const {
        if (multiplies_) premultiply(result.pixels);
        return result;
    }

private:
    bool multiplies_ = false;
};

}  // namespace gloam
