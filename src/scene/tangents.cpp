#include "scene/tangents.hpp"

#include <glm/geometric.hpp>

namespace gloam {

void make_flat(Mesh& mesh) {
    std::vector<Vertex> corners;
    corners.reserve(mesh.indices.size());
    for (std::uint32_t& index : mesh.indices) {
        corners.push_back(mesh.vertices[index]);
        index = static_cast<std::uint32_t>(corners.size() - 1);
    }
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const glm::vec3 origin = corners[i].position;
        corners[i].normal = corners[i + 1].normal = corners[i + 2].normal =
            unit_or_zero(glm::cross(corners[i + 1].position - origin, corners[i + 2].position - origin));
    }
    mesh.vertices = std::move(corners);
}

void make_tangents(Mesh& mesh, int uv_set) {
    for (Vertex& vertex : mesh.vertices) vertex.tangent = glm::vec4(0);
    std::vector<std::uint32_t> mirrored(mesh.vertices.size());  // a vertex's twin of the other hand, or 0
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::array corners = {mesh.vertices[mesh.indices[first]], mesh.vertices[mesh.indices[first + 1]],
                                    mesh.vertices[mesh.indices[first + 2]]};
        const auto edge = [&](int from, int steps) {
            return corners[(from + steps) % 3].position - corners[from].position;
        };
        const glm::vec2 uv1 = corners[1].uv[uv_set] - corners[0].uv[uv_set];
        const glm::vec2 uv2 = corners[2].uv[uv_set] - corners[0].uv[uv_set];
        const float area = uv1.x * uv2.y - uv2.x * uv1.y;
        if (area == 0) continue;
        const glm::vec3 along_u = unit_or_zero((edge(0, 1) * uv2.y - edge(0, 2) * uv1.y) / area);
        const float hand = area < 0 ? 1 : -1;  // v runs down a texture, and a normal map's green up

        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& index = mesh.indices[first + corner];
            if (mesh.vertices[index].tangent.w == -hand) {
                if (mirrored[index] == 0) {
                    mirrored[index] = static_cast<std::uint32_t>(mesh.vertices.size());
                    mesh.vertices.emplace_back(corners[corner]).tangent = glm::vec4(0);
                }
                index = mirrored[index];
            }
            Vertex& vertex = mesh.vertices[index];
            const float cosine = glm::dot(unit_or_zero(edge(corner, 1)), unit_or_zero(edge(corner, 2)));
            const glm::vec3 flat = unit_or_zero(along_u - vertex.normal * glm::dot(vertex.normal, along_u));
            vertex.tangent = {glm::vec3(vertex.tangent) + flat * std::acos(glm::clamp(cosine, -1.0f, 1.0f)), hand};
        }
    }
    for (Vertex& vertex : mesh.vertices) vertex.tangent = {unit_or_zero(vertex.tangent), vertex.tangent.w};
}

}  // namespace gloam
