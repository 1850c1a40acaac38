#pragma once

#include <string>

#include "color/encoding.hpp"

namespace gloam::codecs {

/// Converts RGBA pixels from an RGB or grey ICC profile: integers to sRGB, floats to linear Rec.709.
/// An empty profile, or one that already means that, leaves them untouched.
void convert_from_profile(Image& pixels, std::string_view profile);

/// Converts Rgba8 pixels that hold C, M, Y and K, with 255 for no ink, to opaque sRGB. The profile may be empty.
void convert_from_cmyk(Image& pixels, std::string_view profile);

/// An ICC profile for Rec.2020 PQ or HLG. Its `cicp` tag says so exactly; its curves, for older readers, end at white.
std::string hdr_profile(const Encoding& encoding);

}  // namespace gloam::codecs
