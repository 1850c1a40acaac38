#pragma once

#include <string_view>

#include "base/image.hpp"

namespace gloam::codecs {

/// The orientation in an Exif block, given from its byte-order mark on; 1 if it has none.
int exif_orientation(std::string_view exif);

/// Turns stored pixels upright. `orientation` is 1 to 8, as in TIFF and Exif; any other means upright already.
Image upright(Image stored, int orientation);

}  // namespace gloam::codecs
