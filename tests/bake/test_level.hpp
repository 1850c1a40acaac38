#pragma once

// Small levels whose light is known, and a meter for their bakes.

#include "bake/baker.hpp"

namespace gloam::test {

/// Its front faces cross(u, v).
Mesh quad(glm::vec3 corner, glm::vec3 u, glm::vec3 v);
/// A level square around the Y axis, facing up.
Mesh floor_at(float height, float side);
Mesh box(glm::vec3 low, glm::vec3 high);
/// Around the origin, with smooth normals.
Mesh sphere(float radius, int rings = 24);
Mesh turned_over(Mesh mesh);
Mesh operator+(Mesh mesh, const Mesh& more);

Material plaster(float albedo, float emission = 0);

/// The reference lasts until the next one is added.
Placement& add(Scene& scene, Mesh mesh, const Material& material);

/// Writes NAME.gltf and NAME.bin.
void write_model(const std::filesystem::path& folder, const std::string& name, const Mesh& mesh,
                 const Material& material);

std::shared_ptr<const BakedLight> baked(const Scene& scene);

/// Bilinear, as the renderer reads it.
glm::vec3 filtered(const Image& image, glm::vec2 uv);

/// Luminance-weighted.
struct Reading {
    float direct = 0;
    float indirect = 0;
    float sun = 0;

    float lux() const { return direct + indirect; }
};

/// At a point on a placement that has one part and no transform.
Reading read_at(const Scene& scene, const BakedLight& light, int placement, glm::vec3 point, bool on_back = false);

}  // namespace gloam::test
