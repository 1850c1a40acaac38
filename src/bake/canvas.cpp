#include "bake/canvas.hpp"

#include <ranges>

#include "base/parallel.hpp"
#include "color/transfer.hpp"

namespace gloam::bake {
namespace {

constexpr float low_noise = 0.1f;  ///< before denoising, which takes most of it
/// Most backs are the insides of solid things.
constexpr float paths_on_a_black_back = 8;

}  // namespace

Canvas::Canvas(const World& world, int sheet, const Atlas& atlas, const BakeControl& control)
    : world_(world), sheet_(sheet), grid_(world, atlas, atlas.size, control), tallies_(grid_.texels().size()) {}

std::uint32_t Canvas::trace(const Tracer& tracer, std::size_t index) {
    const Texel& texel = grid_.texels()[index];
    TexelTally& tally = tallies_[index];
    if (tally.paths >= tally.wanted) return 0;
    const std::uint32_t seed = hashed(hashed(hashed(world_.scene().bake.seed) + sheet_) + texel.pixel);
    const Corners normals = world_.normals(texel.triangle);
    // A round is summed by itself, so that floats lose little over millions of paths.
    Tally direct;
    Tally indirect;
    for (std::uint32_t path = tally.paths; path < tally.wanted; ++path) {
        Sampler sampler(seed, path);
        const Receiver receiver = Receiver::on_front(world_, grid_.place(texel, sampler.pair()), normals);
        const Gathered light = tracer.gather(receiver, Direct::AreaLights, sampler);
        direct.add(light.direct(), path);
        indirect.add(light.indirect.lux, path);
    }
    tally.direct.add(direct);
    tally.indirect.add(indirect);
    return tally.wanted - std::exchange(tally.paths, tally.wanted);
}

std::vector<float> Canvas::needs(float darkest) const {
    std::vector<glm::vec2> moments(grid_.size().area());  // the light, and one path's variance
    for (const auto& [texel, tally] : std::views::zip(grid_.texels(), tallies_)) {
        const glm::vec4 mean = (tally.direct.mean(tally.paths) + tally.indirect.mean(tally.paths)) / darkest;
        moments[texel.pixel] = {luminance(mean), mean.w * mean.w * tally.paths};
    }
    for (int pass = 0; pass < 2; ++pass) blur(moments, grid_.size(), grid_.links());

    const auto asked = static_cast<float>(world_.scene().bake.samples);
    const bool is_back = sheet_ >= world_.back_of(0);
    std::vector<float> result;
    for (const auto& [texel, tally] : std::views::zip(grid_.texels(), tallies_)) {
        // Direct light is too steep for the denoiser to help much, and where little bounces, paths are short.
        const bool is_direct = luminance(tally.direct.lux) > 10 * luminance(tally.indirect.lux);
        const float fewest = is_direct ? 2 * fewest_paths : fewest_paths;
        const glm::vec2 moment = moments[texel.pixel];
        const float tolerance = low_noise * (moment.x + 1);
        const float paths =
            asked > 0 ? asked : std::clamp<float>(moment.y / (tolerance * tolerance), fewest, most_paths);
        result.push_back(is_back && moment.x == 0 ? std::min(paths, paths_on_a_black_back) : paths);
    }
    return result;
}

Canvas::Layers Canvas::developed() const {
    Layers layers;
    layers.fill(std::vector<glm::vec4>(grid_.size().area()));
    for (const auto& [texel, tally] : std::views::zip(grid_.texels(), tallies_)) {
        layers[0][texel.pixel] = tally.direct.mean(tally.paths);
        layers[1][texel.pixel] = tally.indirect.mean(tally.paths);
    }
    parallel_for(layers.size(), [&](std::size_t i) { denoise(layers[i], grid_.size(), grid_.links()); });
    grid_.pad(layers);
    return layers;
}

}  // namespace gloam::bake
