#pragma once

#include <vector>

#include "base/image.hpp"

namespace gloam::test {

/// The power spectrum of a picture's luminance relative to its mean, from the 256 x 256 pixels at its centre.
class Spectrum {
public:
    explicit Spectrum(const Image& light);

    /// The root of the power of all detail whose period lies between these numbers of pixels.
    double amplitude(double shortest, double longest) const;

private:
    std::vector<double> power_;
};

}  // namespace gloam::test
