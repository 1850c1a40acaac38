#include "bake/sky_dome.hpp"

#include <algorithm>
#include <numeric>

#include "bake/sampler.hpp"
#include "color/transfer.hpp"

namespace gloam::bake {
namespace {

constexpr int enough_side = 64;

/// The entry of a running sum that `random` falls in. It leaves `random` as the place within that entry.
int pick(std::span<const float> sums, float& random) {
    const float wanted = std::min(random * sums.back(), std::nextafter(sums.back(), 0.0f));
    const int index = static_cast<int>(std::ranges::upper_bound(sums, wanted) - sums.begin());
    const float before = index > 0 ? sums[index - 1] : 0;
    random = std::min((wanted - before) / (sums[index] - before), below_one);
    return index;
}

}  // namespace

SkyDome::SkyDome(const Sky& sky) : world_from_cube_(sky.world_from_preset()) {
    if (sky.preset) cube_ = Cube(sky.preset->background, 0);
    if (cube_.side > enough_side && cube_.side % enough_side == 0) cube_ = cube_.reduced(cube_.side / enough_side);
    const int side = cube_.side;
    const float mean = luminance(cube_.harmonics()[0]) * harmonic(0, {});
    for (int row = 0; row < 6 * side; ++row) {
        float sum = 0;
        for (int x = 0; x < side; ++x) {
            const float excess = luminance(cube_.texels[row * side + x]) - 1.01f * mean;
            weights_.push_back(std::max(0.0f, excess) * cube_.solid_angle(x, row));
            along_rows_.push_back(sum += weights_.back());
        }
        down_rows_.push_back(total_ += sum);
    }
}

SkyDome::View SkyDome::view(glm::vec3 direction, const CubePoint& point, int texel) const {
    const float solid_angle = point.stretch() * 4 / (cube_.side * cube_.side);
    return {direction, cube_.texels[texel], total_ > 0 ? weights_[texel] / (total_ * solid_angle) : 0};
}

SkyDome::View SkyDome::towards(glm::vec3 direction) const {
    const CubePoint point = CubePoint::towards(direction * world_from_cube_);
    const glm::ivec2 cell = glm::clamp(glm::ivec2((point.st + 1.0f) * (0.5f * cube_.side)), 0, cube_.side - 1);
    return view(direction, point, (point.face * cube_.side + cell.y) * cube_.side + cell.x);
}

SkyDome::View SkyDome::sample(glm::vec2 random) const {
    const int row = pick(down_rows_, random.y);
    const int x = pick(std::span(along_rows_).subspan(row * cube_.side, cube_.side), random.x);
    const CubePoint point = cube_.point(x, row, random);
    return view(world_from_cube_ * point.direction(), point, row * cube_.side + x);
}

}  // namespace gloam::bake
