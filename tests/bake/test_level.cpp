#include "bake/test_level.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "base/file.hpp"
#include "color/transfer.hpp"

namespace gloam::test {

Mesh quad(glm::vec3 corner, glm::vec3 u, glm::vec3 v) {
    Mesh mesh{.indices = {0, 1, 2, 0, 2, 3}};
    for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)}) {
        mesh.vertices.push_back({corner + u * uv.x + v * uv.y, glm::normalize(glm::cross(u, v)), {}, {uv, uv}});
    }
    return mesh;
}

Mesh floor_at(float height, float side) {
    return quad({-side / 2, height, -side / 2}, {0, 0, side}, {side, 0, 0});
}

Mesh box(glm::vec3 low, glm::vec3 high) {
    const glm::vec3 x(high.x - low.x, 0, 0);
    const glm::vec3 y(0, high.y - low.y, 0);
    const glm::vec3 z(0, 0, high.z - low.z);
    return quad(low, y, x) + quad(low, z, y) + quad(low, x, z) + quad(high, -x, -y) + quad(high, -y, -z) +
           quad(high, -z, -x);
}

Mesh sphere(float radius, int rings) {
    Mesh mesh;
    const std::uint32_t columns = 2 * rings;
    const float step = std::numbers::pi_v<float> / rings;
    for (int ring = 0; ring <= rings; ++ring) {
        const float width = ring % rings == 0 ? 0 : std::sin(ring * step);
        for (std::uint32_t i = 0; i < columns; ++i) {
            const glm::vec3 normal(width * std::cos(i * step), std::cos(ring * step), width * std::sin(i * step));
            mesh.vertices.push_back({normal * radius, normal});
            const std::uint32_t here = ring * columns + i;
            const std::uint32_t next = ring * columns + (i + 1) % columns;
            if (ring > 0) mesh.indices.insert(mesh.indices.end(), {next - columns, next, here});
            if (ring > 0) mesh.indices.insert(mesh.indices.end(), {next - columns, here, here - columns});
        }
    }
    return mesh;
}

Mesh turned_over(Mesh mesh) {
    std::ranges::reverse(mesh.indices);
    for (Vertex& vertex : mesh.vertices) vertex.normal = -vertex.normal;
    return mesh;
}

Mesh operator+(Mesh mesh, const Mesh& more) {
    for (const std::uint32_t index : more.indices) mesh.indices.push_back(index + mesh.vertices.size());
    mesh.vertices.append_range(more.vertices);
    return mesh;
}

Material plaster(float albedo, float emission) {
    return {.base_color = {glm::vec3(albedo), 1}, .metallic = 0, .emission = glm::vec3(emission)};
}

Placement& add(Scene& scene, Mesh mesh, const Material& material) {
    for (const Vertex& vertex : mesh.vertices) mesh.bounds.add(vertex.position);
    const Model model{.meshes = {mesh}, .parts = {{}}, .materials = {material}, .bounds = mesh.bounds};
    return scene.placements.emplace_back("model", std::make_shared<const Model>(model), model.materials);
}

void write_model(const std::filesystem::path& folder, const std::string& name, const Mesh& mesh,
                 const Material& material) {
    std::vector<glm::vec3> corners;
    corners.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) corners.push_back(mesh.vertices[index].position);
    write_file(folder / (name + ".bin"), std::as_bytes(std::span(corners)));
    write_file(folder / (name + ".gltf"),
               fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {0}}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {1}}}], "buffers": [{{"uri": "{2}.bin", "byteLength": {1}}}],
        "materials": [{{"pbrMetallicRoughness": {{"baseColorFactor": [{3}, {3}, {3}, 1], "metallicFactor": 0}},
            "doubleSided": {4}, "emissiveFactor": [1, 1, 1],
            "extensions": {{"KHR_materials_emissive_strength": {{"emissiveStrength": {5}}}}}}}]}})",
                           corners.size(), corners.size() * sizeof(glm::vec3), name, material.base_color.r,
                           material.double_sided, material.emission.r));
}

std::shared_ptr<const BakedLight> baked(const Scene& scene) {
    BakeControl control;
    Baker baker(scene, control);
    while (!baker.is_done()) baker.refine();
    return baker.snapshot();
}

glm::vec3 filtered(const Image& image, glm::vec2 uv) {
    const glm::vec2 size(image.size().width, image.size().height);
    const glm::vec2 position = glm::clamp(uv * size - 0.5f, glm::vec2(0), size - 1.0f);
    const glm::ivec2 low = glm::floor(position);
    const glm::ivec2 high = glm::ceil(position);
    const glm::vec2 share = glm::fract(position);
    const auto along = [&](int y) { return glm::mix(image.at(low.x, y), image.at(high.x, y), share.x); };
    return glm::mix(along(low.y), along(high.y), share.y);
}

Reading read_at(const Scene& scene, const BakedLight& light, int placement, glm::vec3 point, bool on_back) {
    const Mesh& mesh = scene.placements[placement].model->meshes[0];
    const Lightmap& lightmap = light.lightmaps[placement].value();
    const LightmapSide& side = on_back ? lightmap.back.value() : lightmap;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto to = [&](int corner) { return mesh.vertices[mesh.indices[i + corner % 3]].position - point; };
        glm::vec3 areas;
        for (int c = 0; c < 3; ++c) areas[c] = glm::length(glm::cross(to(c + 1), to(c + 2)));
        const glm::vec3 normal = glm::cross(to(1) - to(0), to(2) - to(0));
        const glm::vec3 weights = areas / glm::length(normal);
        const bool is_on =
            weights.x + weights.y + weights.z < 1.0001f && std::abs(glm::dot(glm::normalize(normal), to(0))) < 1e-4f;
        if (!is_on) continue;
        const glm::vec2* corners = &lightmap.corners[0][i];
        const glm::vec2 uv = corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
        return {luminance(filtered(side.direct, uv)), luminance(filtered(side.indirect, uv)),
                filtered(side.sun_mask, uv).r};
    }
    fail("the point is on no triangle");
}

}  // namespace gloam::test
