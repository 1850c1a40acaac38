#include "io/codecs/chromaticities.hpp"

#include <half.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.hpp"

namespace gloam::codecs {
namespace {

constexpr Chromaticities rec709{{0.64f, 0.33f}, {0.30f, 0.60f}, {0.15f, 0.06f}, {0.3127f, 0.3290f}};

bool close(glm::vec2 a, glm::vec2 b) {
    return glm::distance(a, b) < 0.001f;
}

bool is_finite(glm::vec3 v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

glm::dvec3 xyz(glm::dvec2 xy) {
    return {xy, 1 - xy.x - xy.y};
}

glm::dvec3 white_xyz(const Chromaticities& space) {
    return xyz(space.white) / double{space.white.y};
}

glm::dmat3 scaling(glm::dvec3 by) {
    return {by.x, 0, 0, 0, by.y, 0, 0, 0, by.z};
}

glm::dmat3 xyz_from_rgb(const Chromaticities& space) {
    const glm::dmat3 primaries(xyz(space.red), xyz(space.green), xyz(space.blue));
    return primaries * scaling(inverse(primaries) * white_xyz(space));
}

/// The Bradford transform, which keeps white white.
glm::dmat3 adaptation_to_d65(const Chromaticities& from) {
    // A file of plain XYZ names the equal-energy white only to scale its axes.
    if (close(from.red, {1, 0}) && close(from.green, {0, 1})) return glm::dmat3(1);
    const glm::dmat3 cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    return inverse(cones) * scaling((cones * white_xyz(rec709)) / (cones * white_xyz(from))) * cones;
}

template <class Sample>
void transform(Image& pixels, const glm::mat3& matrix) {
    const float largest = std::numeric_limits<Sample>::max();
    auto* samples = reinterpret_cast<Sample*>(pixels.bytes().data());
    for (std::size_t i = 0; i < pixels.size().area(); ++i, samples += 4) {
        const glm::vec3 stored(float{samples[0]}, float{samples[1]}, float{samples[2]});
        if (!is_finite(stored)) continue;
        const glm::vec3 color = matrix * stored;
        for (int c = 0; c < 3; ++c) samples[c] = std::clamp(color[c], -largest, largest);
    }
}

}  // namespace

void convert_from_chromaticities(Image& pixels, const Chromaticities& from) {
    if (close(from.red, rec709.red) && close(from.green, rec709.green) && close(from.blue, rec709.blue) &&
        close(from.white, rec709.white)) {
        return;
    }
    const glm::mat3 matrix = inverse(xyz_from_rgb(rec709)) * adaptation_to_d65(from) * xyz_from_rgb(from);
    if (!is_finite(matrix * glm::vec3(1))) fail("the chromaticities do not describe a colour space");
    if (pixels.format() == PixelFormat::Rgba16f) return transform<Imath::half>(pixels, matrix);
    transform<float>(pixels, matrix);
}

}  // namespace gloam::codecs
