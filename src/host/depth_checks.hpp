#pragma once

#include <string>

#include "base/image.hpp"

namespace gloam {

/// What the numbers of a depth image say about it.
struct DepthSpread {
    float farthest = 0;
    bool marks_sky = false;  ///< with zero, infinity or a huge number, rather than with its far plane

    /// It could be a depth buffer's 0 to 1 as well as metres.
    bool may_be_raw() const { return farthest > 0 && farthest <= 1; }
    /// Where the sky begins, if it holds metres.
    float far_plane() const;
};

/// Of an R32f image.
DepthSpread spread_of(const Image& depth);

/// Throws unless a depth image or mask of this size can cover the picture.
void require_same_shape(const std::string& file, Extent size, Extent picture);

}  // namespace gloam
