#pragma once

#include <limits>

#include "effects/effect_kit.hpp"

namespace gloam::effects {

/// A Gaussian that is cut off at `radius`. Only the integers are part of the graph's structure.
struct Blur {
    int radius = 1;                                        ///< in pixels of the image
    float sigma = std::numeric_limits<float>::infinity();  ///< at least a fifth of the radius; infinity gives a box
    int repeats = 1;                                       ///< they are folded into one filter
};

/// What blurred() must know of its image.
struct BlurSource {
    ImageId image{};
    Extent size;
    int channels = 3;
    Precision precision = Precision::Picture;
};

/// The image blurred, with its edges extended. Small filters are exact. Wide ones run on a smaller copy, with the
/// same variance, so the cost does not grow with the radius.
ImageId blurred(Builder& builder, const BlurSource& source, const Blur& blur);

}  // namespace gloam::effects
