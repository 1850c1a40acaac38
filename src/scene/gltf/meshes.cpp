#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>

#include "scene/gltf/file.hpp"
#include "scene/tangents.hpp"

namespace gloam::gltf {
namespace {

using Attributes = std::map<std::string, int>;

/// Calls `put(vertex, value)` for each vertex, if the attribute is there.
bool read_attribute(const File& file, const Attributes& attributes, const std::string& name, auto& vertices, auto put) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return false;
    const std::vector<glm::vec4> values = file.vectors(found->second);
    if (values.size() != vertices.size())
        fail("a mesh has {} vertices, but {} of {}", vertices.size(), values.size(), name);
    for (std::size_t i = 0; i < values.size(); ++i) put(vertices[i], values[i]);
    return true;
}

std::vector<std::uint32_t> triangles_of(const File& file, const tinygltf::Primitive& primitive, std::size_t vertices) {
    std::vector<std::uint32_t> given(primitive.indices < 0 ? vertices : 0);
    std::ranges::iota(given, 0);
    if (primitive.indices >= 0) given = file.indices(primitive.indices);
    for (const std::uint32_t index : given) {
        if (index >= vertices) fail("a mesh uses vertex {}, but has {} of them", index, vertices);
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        given.resize(given.size() / 3 * 3);
        return given;
    }
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 2; i < given.size(); ++i) {
        const bool is_fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
        indices.insert(indices.end(),
                       {given[is_fan ? 0 : i - 2 + i % 2], given[is_fan ? i - 1 : i - 1 - i % 2], given[i]});
    }
    return indices;
}

void morph(const File& file, const Attributes& target, float weight, std::vector<Vertex>& vertices) {
    const auto read = [&](const char* name, auto put) { read_attribute(file, target, name, vertices, put); };
    read("POSITION", [&](Vertex& vertex, glm::vec3 shift) { vertex.position += weight * shift; });
    read("NORMAL", [&](Vertex& vertex, glm::vec3 shift) { vertex.normal += weight * shift; });
    read("TANGENT", [&](Vertex& vertex, glm::vec3 shift) { vertex.tangent += weight * glm::vec4(shift, 0); });
}

void skin(const File& file, const Attributes& attributes, const std::vector<glm::mat4>& joints,
          std::vector<Vertex>& vertices) {
    struct Blend {
        glm::vec4 joints{0};
        glm::mat4 sum{0};
    };
    std::vector<Blend> blends(vertices.size());
    const auto add = [&](Blend& blend, glm::vec4 weights) {
        for (int i = 0; i < 4; ++i) {
            const auto joint = static_cast<int>(glm::clamp(blend.joints[i], -1.0f, 1e9f));
            if (weights[i] != 0) blend.sum += weights[i] * entry(joints, joint, "joint");
        }
    };
    for (int set = 0; read_attribute(file, attributes, fmt::format("JOINTS_{}", set), blends,
                                     [](Blend& blend, glm::vec4 named) { blend.joints = named; });
         ++set) {
        read_attribute(file, attributes, fmt::format("WEIGHTS_{}", set), blends, add);
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        // Exporters round their weights, and the matrix's last corner is their sum.
        if (blends[i].sum[3][3] <= 0) continue;
        const glm::mat4 matrix = blends[i].sum / blends[i].sum[3][3];
        Vertex& vertex = vertices[i];
        vertex.position = matrix * glm::vec4(vertex.position, 1);
        vertex.normal = normal_matrix(matrix) * vertex.normal;
        vertex.tangent = {glm::mat3(matrix) * glm::vec3(vertex.tangent), vertex.tangent.w};
    }
}

}  // namespace

Mesh read_mesh(const File& file, const tinygltf::Primitive& primitive, const Pose& pose,
               const std::vector<Material>& materials) {
    if (primitive.material >= 0) entry(file->materials, primitive.material, "material");
    Mesh mesh{.vertices = std::vector<Vertex>(file.count(primitive.attributes.at("POSITION"))),
              .material = primitive.material >= 0 ? primitive.material : static_cast<int>(file->materials.size())};
    const auto read = [&](const char* name, auto put) {
        return read_attribute(file, primitive.attributes, name, mesh.vertices, put);
    };
    read("POSITION", [](Vertex& vertex, glm::vec3 value) { vertex.position = value; });
    read("COLOR_0", [](Vertex& vertex, glm::vec4 value) { vertex.color = value; });
    const bool has_normals = read("NORMAL", [](Vertex& vertex, glm::vec3 value) { vertex.normal = value; });
    const bool has_tangents = read("TANGENT", [](Vertex& vertex, glm::vec4 value) { vertex.tangent = value; });
    const bool has_uv = read("TEXCOORD_0", [](Vertex& vertex, glm::vec2 value) { vertex.uv[0] = value; });
    mesh.has_second_uv = read("TEXCOORD_1", [](Vertex& vertex, glm::vec2 value) { vertex.uv[1] = value; });
    mesh.indices = triangles_of(file, primitive, mesh.vertices.size());

    for (std::size_t i = 0; i < std::min(pose.morph_weights.size(), primitive.targets.size()); ++i) {
        const auto weight = static_cast<float>(pose.morph_weights[i]);
        if (weight != 0) morph(file, primitive.targets[i], weight, mesh.vertices);
    }
    if (!pose.joints.empty()) skin(file, primitive.attributes, pose.joints, mesh.vertices);

    for (Vertex& vertex : mesh.vertices) vertex.normal = unit_or_zero(vertex.normal);
    if (!has_normals) make_flat(mesh);
    if (has_uv && !(has_normals && has_tangents)) make_tangents(mesh, materials[mesh.material][Map::Normal].uv_set);
    for (const std::uint32_t index : mesh.indices) mesh.bounds.add(mesh.vertices[index].position);
    return mesh;
}

}  // namespace gloam::gltf
