#pragma once

#include <cstdint>

#include "scene/box.hpp"
#include "scene/light.hpp"
#include "scene/material.hpp"
#include "scene/transform.hpp"

namespace gloam {

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec4 tangent{0};  ///< zero if the mesh has no UVs
    std::array<glm::vec2, 2> uv{};
    glm::vec4 color{1};
};

/// Triangles of one material, counter-clockwise from the front. Skins and morphs are already posed.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    int material = 0;
    bool has_second_uv = false;
    Box bounds;
};

/// One use of a mesh. If the transform mirrors, the front is the clockwise side.
struct Part {
    int mesh = 0;
    glm::mat4 model_from_mesh{1};
};

/// A camera that looks along its -Z.
struct SceneCamera {
    std::string name;
    glm::mat4 world_from_camera{1};  ///< without scale
    float vertical_fov = 40;         ///< degrees
    float near = 0.01f;              ///< metres
    float orthographic_height = 0;   ///< metres; above 0, rays are parallel
};

/// The default scene of a glTF file, in metres with +Y up.
struct Model {
    std::vector<Mesh> meshes;
    std::vector<Part> parts;
    std::vector<Material> materials;
    std::vector<Light> lights;
    std::vector<SceneCamera> cameras;
    Box bounds;
    std::vector<std::filesystem::path> files;  ///< all that were read for it
    std::vector<std::string> notes;            ///< what was left out, for the user
};

inline constexpr std::size_t max_triangles = 50'000'000;

/// Reads a `.gltf` or `.glb` file.
Model read_model(const std::filesystem::path& path);

}  // namespace gloam
