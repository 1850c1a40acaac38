#include "bake/sun_mask.hpp"

#include <glm/trigonometric.hpp>

#include "bake/sampler.hpp"
#include "bake/texel_grid.hpp"
#include "base/parallel.hpp"

namespace gloam::bake {
namespace {

constexpr int scouting_rays = 4;
constexpr int penumbra_rays = 128;
constexpr float turned_away = -0.4f;  ///< a cosine that is past the rim of the widest sun

bool sees(const World& world, const Sun& sun, glm::vec3 position, glm::vec2 random) {
    const float sagitta = 2 * std::pow(std::sin(glm::radians(sun.diameter / 4)), 2.0f);
    return !world.is_shadowed({position, around(sun.direction, 1 - random.x * sagitta, random.y)});
}

/// A place lifted onto the curve that the normals describe, so that no facets show where the light ends (Hanika 2021).
glm::vec3 rounded_position(const World& world, const Hit& place, const Corners& normals) {
    const Triangle& triangle = world.triangle(place.triangle);
    const glm::vec3 flat = world.position(place);
    Corners lifts = normals;
    for (int c = 0; c < 3; ++c) lifts[c] *= std::max(glm::dot(world.corners(place.triangle)[c] - flat, lifts[c]), 0.0f);
    return flat + interpolated(lifts, place.weights) + triangle.normal * triangle.margin;
}

std::vector<glm::vec4> trace_mask(const World& world, const Sun& sun, const Atlas& atlas, const BakeControl& control) {
    const TexelGrid grid(world, atlas, atlas.mask_size, control);
    std::vector<glm::vec4> shares(atlas.mask_size.area());
    const auto trace = [&](int rays, const auto& is_wanted) {
        constexpr std::size_t batch = 256;
        const std::span<const Texel> texels = grid.texels();
        parallel_for((texels.size() + batch - 1) / batch, [&](std::size_t index) {
            control.throw_if_stopped();
            for (const Texel& texel : texels.subspan(index * batch, std::min(batch, texels.size() - index * batch))) {
                if (!is_wanted(texel.pixel)) continue;
                const Corners normals = world.normals(texel.triangle);
                if (glm::dot(interpolated(normals, texel.weights), sun.direction) < turned_away) continue;
                int seen = 0;
                for (int ray = 0; ray < rays; ++ray) {
                    Sampler sampler(hashed(world.scene().bake.seed) + hashed(texel.pixel), 2 * ray);
                    const glm::vec3 position = rounded_position(world, grid.place(texel, sampler.pair()), normals);
                    seen += sees(world, sun, position, sampler.pair());
                }
                shares[texel.pixel] = glm::vec4(static_cast<float>(seen) / rays);
            }
        });
    };
    trace(scouting_rays, [](int) { return true; });
    std::vector<glm::vec2> surroundings(shares.begin(), shares.end());
    blur(surroundings, grid.size(), grid.links());
    trace(penumbra_rays, [&](int pixel) { return surroundings[pixel].x > 0.005f && surroundings[pixel].x < 0.995f; });
    grid.pad({&shares, 1});
    return shares;
}

}  // namespace

float sun_share(const World& world, const Sun& sun, glm::vec3 position) {
    int seen = 0;
    for (int ray = 0; ray < penumbra_rays; ++ray) seen += sees(world, sun, position, Sampler(0, 2 * ray).pair());
    return static_cast<float>(seen) / penumbra_rays;
}

std::vector<Image> trace_sun_masks(const World& world, std::span<const Atlas> atlases, const Seams& seams,
                                   const BakeControl& control) {
    std::vector<Image> masks(atlases.size(), Image({1, 1}, PixelFormat::R8));
    for (Image& mask : masks) mask.set(0, 0, glm::vec4(1));
    const std::optional<Sun> sun = world.scene().sky.sun();
    if (!sun) return masks;

    std::vector<std::vector<glm::vec4>> shares(atlases.size());
    std::vector<Seams::Picture> pictures;
    for (std::size_t i = 0; i < atlases.size(); ++i) {
        if (atlases[i].triangles.count > 0) shares[i] = trace_mask(world, *sun, atlases[i], control);
        pictures.push_back({atlases[i].mask_size, shares[i]});
    }
    seams.stitch(pictures);
    for (std::size_t i = 0; i < atlases.size(); ++i) {
        if (shares[i].empty()) continue;
        masks[i] = Image(atlases[i].mask_size, PixelFormat::R8);
        std::ranges::transform(shares[i], masks[i].bytes().begin(), [](glm::vec4 share) {
            return static_cast<std::byte>(std::clamp(share.x, 0.0f, 1.0f) * 255 + 0.5f);
        });
    }
    return masks;
}

}  // namespace gloam::bake
