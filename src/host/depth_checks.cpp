#include "host/depth_checks.hpp"

#include <algorithm>
#include <cmath>

#include "base/camera.hpp"
#include "base/error.hpp"

namespace gloam {

float DepthSpread::far_plane() const {
    return std::max(Camera().far, farthest * (marks_sky ? 2 : 1));
}

DepthSpread spread_of(const Image& depth) {
    constexpr float huge = 1e8f;
    DepthSpread spread;
    for (const float value : std::span(reinterpret_cast<const float*>(depth.bytes().data()), depth.size().area())) {
        const bool is_surface = value > 0 && value < huge;
        spread.marks_sky |= !is_surface;
        spread.farthest = is_surface && value > spread.farthest ? value : spread.farthest;
    }
    return spread;
}

void require_same_shape(const std::string& file, Extent size, Extent picture) {
    const double ratio =
        static_cast<double>(size.width) * picture.height / (static_cast<double>(size.height) * picture.width);
    if (std::abs(ratio - 1) > 0.02) {
        fail("{}: it is {}x{}, which is not the shape of the {}x{} picture", file, size.width, size.height,
             picture.width, picture.height);
    }
}

}  // namespace gloam
