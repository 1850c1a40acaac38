#include "bake/world.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>

#include "bake/sampler.hpp"
#include "base/error.hpp"
#include "color/transfer.hpp"
#include "host/module.hpp"

namespace gloam::bake {
namespace {

float margin_at(glm::vec3 point) {
    constexpr float relative_step = 0x1p-19f;  // 16 to 32 of a float's
    return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) * relative_step;
}

/// The normals of a closed surface, weighted by area, cancel.
bool is_closed(std::span<const Triangle> triangles) {
    glm::dvec4 sum(0);
    for (const Triangle& triangle : triangles) sum += glm::vec4(triangle.normal, 1) * triangle.area;
    return glm::length(glm::dvec3(sum)) < 1e-3 * sum.w;
}

int wrapped(float coordinate, int size, Wrap wrap) {
    if (wrap == Wrap::Repeat) coordinate = glm::fract(coordinate);
    if (wrap == Wrap::Mirror) coordinate = 1 - std::abs(2 * glm::fract(coordinate / 2) - 1);
    return coordinate > 0 ? static_cast<int>(std::min(coordinate * size, size - 1.0f)) : 0;
}

template <class Function>
class Filter final : public RayFilter {
public:
    explicit Filter(Function function) : function_(function) {}
    bool stops(const Hit& hit) const override { return function_(hit); }

private:
    Function function_;
};

/// Whether light's way is barred here, going by the level's culling and the material's alpha.
bool bars(const World& world, const Ray& ray, const Hit& hit) {
    const Surface& surface = world.surface(hit.triangle);
    const RayCulling culling = world.scene().bake.culling;
    if (culling != RayCulling::None && !surface.is_two_sided && surface.light == nullptr) {
        const bool meets_front = glm::dot(ray.direction, world.triangle(hit.triangle).normal) < 0;
        const bool shines_here = meets_front && surface.emission != glm::vec3(0);
        if (meets_front == (culling == RayCulling::Front) && !shines_here) return false;
    }
    const float opacity = world.opacity(hit);
    if (opacity >= 1) return true;
    // The same ray must get the same answer each time that it is asked.
    const auto bits = std::bit_cast<std::uint32_t>(hit.weights.x + 3 * hit.weights.y + ray.direction.x);
    return to_fraction(hashed(hashed(bits) + hit.triangle)) < opacity;
}

}  // namespace

World::World(Scene scene) : scene_(std::move(scene)) {
    std::size_t count = 0;
    for (const Placement& placement : scene_.placements) {
        if (!placement.bake.baked) continue;
        for (const Part& part : placement.model->parts) count += placement.model->meshes[part.mesh].indices.size() / 3;
    }
    if (count > max_baked_triangles) fail("there are {} triangles; a bake takes {}", count, max_baked_triangles);
    for (int code = 0; code < 256; ++code) linear_of_srgb_[code] = srgb_decode(code / 255.0f);
    for (const Placement& placement : scene_.placements) add_sheet(placement, false);
    for (const Light& light : scene_.lights) {
        if (light.kind == LightKind::Area && !light.on_camera) add_area_light(light);
    }
    build_rays();
    for (const Placement& placement : scene_.placements) add_sheet(placement, true);
}

void World::build_rays() {
    std::vector<int> solid;
    std::vector<int> filtered;
    for (int i = 0; i < triangle_count(); ++i) {
        const Surface& own = surface(i);
        if (triangles_[i].area == 0) continue;
        const bool is_solid = own.shadows && own.material->alpha_mode == AlphaMode::Opaque &&
                              (own.is_two_sided || scene_.bake.culling == RayCulling::None);
        (is_solid ? solid : filtered).push_back(i);
    }
    rays_ = load_module<RayModule>("embree", "Embree").make_scene(corners_, solid, filtered);
    if (!rays_) fail("Embree cannot hold these {} triangles", triangle_count());
}

void World::add_sheet(const Placement& placement, bool is_back) {
    ranges_.push_back({triangle_count(), 0});
    if (!placement.bake.baked || (is_back && std::ranges::none_of(placement.materials, &Material::double_sided)))
        return;
    for (const Part& part : placement.model->parts) {
        const Mesh& mesh = placement.model->meshes[part.mesh];
        const Material& material = placement.materials[mesh.material];
        const glm::mat4 transform = placement.world_from_model * part.model_from_mesh;
        const auto is_tinted = [](const Vertex& vertex) { return vertex.color != glm::vec4(1); };
        surfaces_.push_back(
            {.mesh = &mesh,
             .material = &material,
             .normal_matrix = normal_matrix(transform) * (is_back ? -1.0f : 1.0f),
             .sheet = sheet_count() - 1,
             .first_triangle = triangle_count(),
             .albedo = glm::vec3(material.base_color) * (placement.bake.bounce ? scene_.bake.diffuse_boost : 0),
             .emission = placement.bake.emission && !material.unlit && !is_back ? material.emission : glm::vec3(0),
             .is_mirrored = (glm::determinant(glm::mat3(transform)) < 0) != is_back,
             .is_two_sided = material.double_sided,
             .has_colors = material[Map::BaseColor].image || std::ranges::any_of(mesh.vertices, is_tinted),
             .shadows = placement.shadows,
             .bounces = placement.bake.bounce});
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            Corners corners;
            for (int c = 0; c < 3; ++c) {
                corners[c] = transform * glm::vec4(mesh.vertices[mesh.indices[i + c]].position, 1);
                bounds_.add(corners[c]);
            }
            add_triangle(is_back && !material.double_sided ? Corners{} : corners);
        }
        surfaces_.back().is_closed = is_closed(std::span(triangles_).subspan(surfaces_.back().first_triangle));
    }
    ranges_.back().count = triangle_count() - ranges_.back().first;
    if (!is_closed(std::span(triangles_).subspan(ranges_.back().first))) return;
    for (Surface& part : std::span(surfaces_).last(placement.model->parts.size())) part.is_closed = true;
}

void World::add_area_light(const Light& light) {
    surfaces_.push_back({.light = &light, .first_triangle = triangle_count(), .emission = light.intensity});
    // It stands a little proud, so that it shines from a ceiling that it lies in.
    const float proud = 8 * margin_at(glm::abs(light.position()) + glm::length(light.size));
    const auto corner = [&](float x, float y) {
        return glm::vec3(light.world_from_light * glm::vec4(glm::vec2(x, y) * light.size / 2.0f, -proud, 1));
    };
    surfaces_.back().is_mirrored = glm::determinant(glm::mat3(light.world_from_light)) < 0;
    add_triangle({corner(-1, -1), corner(-1, 1), corner(1, 1)});
    add_triangle({corner(-1, -1), corner(1, 1), corner(1, -1)});
}

void World::add_triangle(const Corners& corners) {
    Triangle triangle{.margin = std::max({margin_at(corners[0]), margin_at(corners[1]), margin_at(corners[2])}),
                      .surface = static_cast<int>(surfaces_.size()) - 1};
    const glm::dvec3 cross = glm::cross(glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0]));
    if (const double length = glm::length(cross); length > 1e-20 && length < 1e20) {
        triangle.normal = cross / (surfaces_.back().is_mirrored ? -length : length);
        triangle.area = static_cast<float>(length / 2);
    }
    triangles_.push_back(triangle);
    corners_.push_back(corners);
}

const Vertex& World::vertex(int index, int corner) const {
    const Surface& own = surface(index);
    return own.mesh->vertices[own.mesh->indices[3 * (index - own.first_triangle) + corner]];
}

Corners World::normals(int index) const {
    const glm::vec3 flat = triangles_[index].normal;
    Corners result;
    for (int c = 0; c < 3; ++c) {
        const glm::vec3 normal = glm::normalize(surface(index).normal_matrix * vertex(index, c).normal);
        result[c] = glm::dot(normal, flat) > 0.05f ? normal : flat;
    }
    return result;
}

glm::vec4 World::texel(const Hit& hit, Map map) const {
    const TextureUse& use = (*surface(hit.triangle).material)[map];
    if (!use.image) return glm::vec4(1);
    const auto uv_at = [&](int corner) { return vertex(hit.triangle, corner).uv[use.uv_set]; };
    const glm::vec2 uv =
        use.transform * glm::vec3(interpolated<glm::vec2>({uv_at(0), uv_at(1), uv_at(2)}, hit.weights), 1);
    const Extent size = use.image->size();
    const std::size_t row = wrapped(uv.y, size.height, use.wrap_v);
    const auto* codes = reinterpret_cast<const std::uint8_t*>(use.image->bytes().data()) +
                        4 * (row * size.width + wrapped(uv.x, size.width, use.wrap_u));
    return {linear_of_srgb_[codes[0]], linear_of_srgb_[codes[1]], linear_of_srgb_[codes[2]], codes[3] / 255.0f};
}

glm::vec4 World::tint(const Hit& hit) const {
    if (!surface(hit.triangle).has_colors) return glm::vec4(1);
    const auto color_at = [&](int corner) { return vertex(hit.triangle, corner).color; };
    return texel(hit, Map::BaseColor) * interpolated<glm::vec4>({color_at(0), color_at(1), color_at(2)}, hit.weights);
}

glm::vec3 World::albedo(const Hit& hit) const {
    return glm::clamp(surface(hit.triangle).albedo * glm::vec3(tint(hit)), 0.0f, 1.0f);
}

glm::vec3 World::emission(const Hit& hit) const {
    const Surface& own = surface(hit.triangle);
    return own.light != nullptr ? own.emission : own.emission * glm::vec3(texel(hit, Map::Emissive));
}

float World::opacity(const Hit& hit) const {
    const Material* material = surface(hit.triangle).material;
    if (material == nullptr || material->alpha_mode == AlphaMode::Opaque) return 1;
    const float alpha = material->base_color.a * tint(hit).a;
    return material->alpha_mode == AlphaMode::Blend ? alpha : static_cast<float>(alpha >= material->alpha_cutoff);
}

Hit World::intersect(const Ray& ray, float beyond) const {
    return rays_->intersect(ray, Filter([&](const Hit& hit) {
                                return (surface(hit.triangle).shadows || hit.distance > beyond) &&
                                       bars(*this, ray, hit);
                            }));
}

bool World::is_shadowed(const Ray& ray) const {
    return rays_->is_blocked(
        ray, Filter([&](const Hit& hit) { return surface(hit.triangle).shadows && bars(*this, ray, hit); }));
}

Hit World::nearest_wall(const Ray& ray) const {
    return rays_->intersect(ray,
                            Filter([&](const Hit& hit) { return surface(hit.triangle).shadows && opacity(hit) >= 1; }));
}

}  // namespace gloam::bake
