#include "bake/seams.hpp"

#include "bake/texel_grid.hpp"
#include "color/transfer.hpp"

namespace gloam::bake {
namespace {

constexpr float points_per_texel = 2;
constexpr int sweeps = 24;
constexpr float widest_contrast = 8;  ///< beyond it, something that was missed stands on the seam

/// What bilinear filtering reads at one place.
struct Footprint {
    std::array<glm::vec4*, 4> pixels{};
    std::array<float, 4> weights{};

    Footprint(const Seams::Picture& picture, glm::vec2 uv) {
        const glm::vec2 last = to_vec2(picture.size) - 1.0f;
        const glm::vec2 position = glm::clamp(uv * to_vec2(picture.size) - 0.5f, glm::vec2(0), last);
        for (int i = 0; i < 4; ++i) {
            const glm::vec2 corner = glm::floor(position) + glm::vec2(i % 2, i / 2);
            const glm::ivec2 pixel = glm::min(corner, last);
            pixels[i] = &picture.pixels[pixel.y * picture.size.width + pixel.x];
            weights[i] = (1 - std::abs(position.x - corner.x)) * (1 - std::abs(position.y - corner.y));
        }
    }

    glm::vec4 value() const {
        return *pixels[0] * weights[0] + *pixels[1] * weights[1] + *pixels[2] * weights[2] + *pixels[3] * weights[3];
    }
    float stiffness() const {
        return weights[0] * weights[0] + weights[1] * weights[1] + weights[2] * weights[2] + weights[3] * weights[3];
    }
    void push(glm::vec4 amount) const {
        for (int i = 0; i < 4; ++i) *pixels[i] = glm::max(*pixels[i] + amount * weights[i], 0.0f);
    }
};

/// A place about a texel in from the middle of an edge.
Hit beside(const Atlas& atlas, int edge) {
    const Corners2 corners = scaled(atlas.corners_of(edge / 3), to_vec2(atlas.size));
    const int opposite = (edge + 2) % 3;
    const float height = 2 * area_of(corners) / (glm::distance(corners[edge % 3], corners[(edge + 1) % 3]) + 1e-9f);
    const float inward = std::min(1 / (height + 1e-9f), 0.5f);
    glm::vec3 weights((1 - inward) / 2);
    weights[opposite] = inward;
    return {edge / 3, {weights.y, weights.z}};
}

}  // namespace

Seams::Seams(const World& world, const Edges& edges, std::span<const Atlas> atlases) {
    const auto side_of = [&](int edge) {
        const int sheet = world.surface(edge / 3).sheet;
        const Corners2& corners = atlases[sheet].corners_of(edge / 3);
        return Side{sheet, corners[edges.ends(edge)[0]], corners[edges.ends(edge)[1]]};
    };
    for (int edge = 0; edge < 3 * world.triangle_count(); ++edge) {
        const int twin = edges.twin(edge);
        if (twin < edge) continue;
        const Side ours = side_of(edge);
        const Side theirs = side_of(twin);
        if (ours.sheet == theirs.sheet && ours.from == theirs.from && ours.to == theirs.to) continue;
        // Floors often change where a wall stands.
        const bool is_flat = glm::dot(world.triangle(edge / 3).normal, world.triangle(twin / 3).normal) > 0.999f;
        if (is_flat && is_walled_off(world, beside(atlases[ours.sheet], edge), beside(atlases[theirs.sheet], twin))) {
            continue;
        }
        seams_.push_back({ours, theirs});
    }
}

// Least squares by Kaczmarz's method: each point in turn is mended by the smallest change.
void Seams::stitch(std::span<const Picture> pictures) const {
    std::vector<std::array<Footprint, 2>> points;
    for (const auto& [ours, theirs] : seams_) {
        const auto length_of = [&](const Side& side) {
            return glm::length((side.to - side.from) * to_vec2(pictures[side.sheet].size));
        };
        const int count = 1 + static_cast<int>(std::max(length_of(ours), length_of(theirs)) * points_per_texel);
        for (int i = 0; i < count; ++i) {
            const auto footprint_on = [&](const Side& side) {
                return Footprint(pictures[side.sheet], glm::mix(side.from, side.to, (i + 0.5f) / count));
            };
            const std::array pair{footprint_on(ours), footprint_on(theirs)};
            const auto [dark, bright] = std::minmax({luminance(pair[0].value()), luminance(pair[1].value())});
            if (bright > 0 && bright < widest_contrast * dark) points.push_back(pair);
        }
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        const float strength = sweep < sweeps * 2 / 3 ? 1 : 0.4f;  // at the end, points that disagree must meet halfway
        for (const auto& [ours, theirs] : points) {
            const glm::vec4 amount =
                (theirs.value() - ours.value()) * strength / (ours.stiffness() + theirs.stiffness());
            ours.push(amount);
            theirs.push(-amount);
        }
    }
}

}  // namespace gloam::bake
