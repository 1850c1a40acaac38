// The part of the glTF reader that walks the nodes.

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "base/text.hpp"
#include "scene/gltf/file.hpp"

namespace gloam {
namespace gltf {
namespace {

/// Metres. Floats hold no detail out there, and their squares would soon overflow.
constexpr float max_coordinate = 1e9f;

glm::mat4 local_transform(const tinygltf::Node& node) {
    glm::mat4 matrix(1);
    if (node.matrix.size() == 16) {
        for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = static_cast<float>(node.matrix[i]);
        return matrix;
    }
    const glm::vec4 turn = vector_of(node.rotation, glm::vec4(0, 0, 0, 1));
    return glm::translate(matrix, vector_of(node.translation, glm::vec3(0))) *
           glm::mat4_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z))) *
           glm::scale(matrix, vector_of(node.scale, glm::vec3(1)));
}

class ModelReader {
public:
    explicit ModelReader(const File& file) : file_(file), transforms_(file->nodes.size()) {}

    Model read() && {
        model_.files = file_.files();
        if (!file_->extensionsUsed.empty())
            model_.notes.push_back(fmt::format("it is drawn without {}", joined(file_->extensionsUsed, ", ")));
        const std::vector<int> nodes = place_nodes();
        require_few_triangles(nodes);
        model_.materials = read_materials(file_, model_.notes);
        for (const int index : nodes) {
            const tinygltf::Node& node = file_->nodes[index];
            if (node.mesh >= 0) add_mesh(node, *transforms_[index]);
            if (node.camera >= 0) add_camera(node, *transforms_[index]);
            const auto light = node.extensions.find("KHR_lights_punctual");
            if (light != node.extensions.end() && light->second.Has("light"))
                add_light(light->second.Get("light").GetNumberAsInt(), *transforms_[index]);
        }
        for (const Part& part : model_.parts) model_.bounds.add(model_.meshes[part.mesh].bounds, part.model_from_mesh);
        return std::move(model_);
    }

private:
    /// Finds every node's transform, and gives the nodes of the scene in the file's order.
    std::vector<int> place_nodes() {
        std::vector<bool> has_parent(file_->nodes.size());
        for (const tinygltf::Node& node : file_->nodes) {
            for (const int child : node.children) {
                entry(file_->nodes, child, "node");
                if (has_parent[child]) fail("node {} has two parents", child);
                has_parent[child] = true;
            }
        }
        std::vector<int> roots;
        for (int i = 0; i < std::ssize(has_parent); ++i) {
            if (!has_parent[i]) roots.push_back(i);
        }
        for (const int root : roots) transforms_[root] = local_transform(file_->nodes[root]);
        for (const int node : with_descendants(roots)) {
            for (const int child : file_->nodes[node].children)
                transforms_[child] = *transforms_[node] * local_transform(file_->nodes[child]);
        }
        for (std::size_t i = 0; i < transforms_.size(); ++i) {
            if (!transforms_[i]) fail("node {} is its own ancestor, or hangs from one that is", i);
            for (int k = 0; k < 16; ++k) {
                if (!(std::abs((*transforms_[i])[k / 4][k % 4]) <= max_coordinate))
                    fail("the transform of node {} has a number beyond {}", i, max_coordinate);
            }
        }

        if (!file_->scenes.empty()) roots = entry(file_->scenes, std::max(file_->defaultScene, 0), "scene").nodes;
        std::vector<int> nodes = with_descendants(roots);
        std::ranges::sort(nodes);
        return nodes;
    }

    /// Each once, and after its parent if that is among them.
    std::vector<int> with_descendants(const std::vector<int>& roots) const {
        std::vector<int> nodes;
        std::vector<bool> seen(file_->nodes.size());
        const auto add = [&](const std::vector<int>& more) {
            for (const int node : more) {
                entry(file_->nodes, node, "node");
                if (!seen[node]) nodes.push_back(node);
                seen[node] = true;
            }
        };
        add(roots);
        for (std::size_t done = 0; done < nodes.size();) add(file_->nodes[nodes[done++]].children);
        return nodes;
    }

    static bool is_drawn(const tinygltf::Primitive& primitive) {
        return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
               primitive.attributes.contains("POSITION");
    }

    void require_few_triangles(const std::vector<int>& nodes) const {
        std::size_t triangles = 0;
        std::size_t all_vertices = 0;  // small primitives may each name one long list
        for (const int node : nodes) {
            if (file_->nodes[node].mesh < 0) continue;
            for (const tinygltf::Primitive& primitive :
                 entry(file_->meshes, file_->nodes[node].mesh, "mesh").primitives) {
                if (!is_drawn(primitive)) continue;
                const std::size_t vertices = file_.count(primitive.attributes.at("POSITION"));
                const std::size_t corners = primitive.indices >= 0 ? file_.count(primitive.indices) : vertices;
                triangles += primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
                if (triangles > max_triangles) fail("it has more than the limit of {} triangles", max_triangles);
                all_vertices += vertices;
                if (all_vertices > 3 * max_triangles)
                    fail("it has more than the limit of {} vertices", 3 * max_triangles);
            }
        }
    }

    std::vector<glm::mat4> joints_of(const tinygltf::Skin& skin) const {
        const std::vector<glm::vec4> columns =
            skin.inverseBindMatrices >= 0 ? file_.vectors(skin.inverseBindMatrices) : std::vector<glm::vec4>();
        if (!columns.empty() && columns.size() < 4 * skin.joints.size())
            fail("a skin has too few inverse bind matrices");
        std::vector<glm::mat4> joints;
        for (const int node : skin.joints) {
            const std::size_t i = 4 * joints.size();
            const glm::mat4 unbind =
                columns.empty() ? glm::mat4(1) : glm::mat4(columns[i], columns[i + 1], columns[i + 2], columns[i + 3]);
            joints.push_back(*entry(transforms_, node, "node") * unbind);
        }
        return joints;
    }

    void add_mesh(const tinygltf::Node& node, const glm::mat4& transform) {
        const tinygltf::Mesh& source = file_->meshes[node.mesh];
        const auto [known, is_new] = meshes_.try_emplace({node.mesh, node.skin, node.weights});
        if (is_new) {
            Pose pose{node.weights.empty() ? source.weights : node.weights};
            if (node.skin >= 0) pose.joints = joints_of(entry(file_->skins, node.skin, "skin"));
            for (const tinygltf::Primitive& primitive : source.primitives) {
                if (!is_drawn(primitive)) continue;
                Mesh mesh = read_mesh(file_, primitive, pose, model_.materials);
                if (mesh.indices.empty()) continue;
                if (!glm::all(glm::lessThan(glm::max(-mesh.bounds.low, mesh.bounds.high), glm::vec3(max_coordinate))))
                    fail("mesh {} has a vertex beyond {} m", node.mesh, max_coordinate);
                known->second.push_back(static_cast<int>(model_.meshes.size()));
                model_.meshes.push_back(std::move(mesh));
            }
            if (!std::ranges::all_of(source.primitives, is_drawn))
                model_.notes.push_back(fmt::format("the points and lines of mesh {} are left out", node.mesh));
        }
        // A skin's joints alone place its mesh.
        for (const int mesh : known->second) model_.parts.push_back({mesh, node.skin >= 0 ? glm::mat4(1) : transform});
    }

    void add_camera(const tinygltf::Node& node, const glm::mat4& transform) {
        const tinygltf::Camera& source = entry(file_->cameras, node.camera, "camera");
        SceneCamera camera{node.name.empty() ? source.name : node.name, without_scale(transform)};
        if (source.type == "orthographic") {
            camera.orthographic_height = 2 * std::abs(static_cast<float>(source.orthographic.ymag));
            if (!(camera.orthographic_height > 0)) fail("camera {} has no height", node.camera);
        } else {
            camera.vertical_fov = glm::degrees(static_cast<float>(source.perspective.yfov));
            if (camera.vertical_fov <= 0 || camera.vertical_fov >= 180)
                fail("camera {} has a field of view of {} degrees", node.camera, camera.vertical_fov);
            if (source.perspective.znear > 0) camera.near = static_cast<float>(source.perspective.znear);
        }
        model_.cameras.push_back(camera);
    }

    void add_light(int index, const glm::mat4& transform) {
        const tinygltf::Light& source = entry(file_->lights, index, "light");
        const float intensity = glm::clamp(static_cast<float>(source.intensity), 0.0f, 1e12f);
        model_.lights.push_back({.kind = source.type == "directional" ? LightKind::Directional
                                         : source.type == "spot"      ? LightKind::Spot
                                                                      : LightKind::Point,
                                 .world_from_light = without_scale(transform),
                                 .intensity = glm::clamp(vector_of(source.color, glm::vec3(1)), 0.0f, 1e6f) * intensity,
                                 .range = glm::clamp(static_cast<float>(source.range), 0.0f, max_coordinate),
                                 .inner_angle = static_cast<float>(source.spot.innerConeAngle),
                                 .outer_angle = static_cast<float>(source.spot.outerConeAngle)});
    }

    const File& file_;
    std::vector<std::optional<glm::mat4>> transforms_;
    /// Our meshes for a mesh of the file with a skin and morph weights.
    std::map<std::tuple<int, int, std::vector<double>>, std::vector<int>> meshes_;
    Model model_;
};

}  // namespace
}  // namespace gltf

Model read_model(const std::filesystem::path& path) {
    try {
        const gltf::File file(path);
        Model model = gltf::ModelReader(file).read();
        for (std::string& note : model.notes) note = fmt::format("{}: {}", path.string(), note);
        return model;
    } catch (const std::bad_alloc&) {
        fail("{}: not enough memory for this model", path.string());
    } catch (const std::exception& error) {
        if (std::string_view(error.what()).starts_with(path.string() + ": ")) throw;
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace gloam
