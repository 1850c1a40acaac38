#include "sample/gltf_writer.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <sstream>

#include "base/file.hpp"
#include "io/codecs/codecs.hpp"

namespace gloam::sample {
namespace {

/// Appends, and gives the index by which the file names it.
template <class Type>
int add(std::vector<Type>& list, Type entry) {
    list.push_back(std::move(entry));
    return static_cast<int>(list.size()) - 1;
}

template <class Vector>
std::vector<double> numbers_of(Vector vector) {
    return {&vector.x, &vector.x + Vector::length()};
}

class Writer {
public:
    explicit Writer(const Model& model) {
        file_.asset.version = "2.0";
        file_.asset.generator = "gloam";
        file_.extensionsUsed = {"KHR_materials_emissive_strength"};
        file_.buffers.resize(1);
        file_.scenes.resize(1);
        for (const Material& material : model.materials) add_material(material);
        for (const Mesh& mesh : model.meshes) add_mesh(mesh);
    }

    std::string bytes() {
        std::ostringstream stream;
        tinygltf::TinyGLTF().WriteGltfSceneToStream(&file_, stream, false, true);
        return std::move(stream).str();
    }

private:
    int add_view(std::span<const std::byte> bytes) {
        std::vector<unsigned char>& data = file_.buffers.front().data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = bytes.size();
        data.resize((data.size() + bytes.size() + 3) / 4 * 4);
        std::ranges::copy(bytes, reinterpret_cast<std::byte*>(&data[view.byteOffset]));
        return add(file_.bufferViews, view);
    }

    template <class Element>
    int add_accessor(const std::vector<Element>& elements, int type) {
        tinygltf::Accessor accessor;
        accessor.bufferView = add_view(std::as_bytes(std::span(elements)));
        accessor.componentType =
            std::is_integral_v<Element> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = type;
        accessor.count = elements.size();
        return add(file_.accessors, accessor);
    }

    int add_texture(const TextureUse& use) {
        if (!use.image) return -1;
        if (!textures_.contains(use.image.get())) {
            const std::string png = codecs::encode_png({*use.image});
            tinygltf::Image image;
            image.mimeType = "image/png";
            image.bufferView = add_view(std::as_bytes(std::span(png)));
            tinygltf::Texture texture;
            texture.source = add(file_.images, image);
            textures_[use.image.get()] = add(file_.textures, texture);
        }
        return textures_[use.image.get()];
    }

    void add_material(const Material& from) {
        tinygltf::Material& material = file_.materials.emplace_back();
        material.name = from.name;
        material.pbrMetallicRoughness.baseColorFactor = numbers_of(from.base_color);
        material.pbrMetallicRoughness.metallicFactor = from.metallic;
        material.pbrMetallicRoughness.roughnessFactor = from.roughness;
        material.pbrMetallicRoughness.baseColorTexture.index = add_texture(from[Map::BaseColor]);
        material.normalTexture.index = add_texture(from[Map::Normal]);
        const float strength = std::max({from.emission.r, from.emission.g, from.emission.b});
        if (strength <= 0) return;
        material.emissiveFactor = numbers_of(from.emission / strength);
        material.extensions[file_.extensionsUsed.front()] =
            tinygltf::Value(tinygltf::Value::Object{{"emissiveStrength", tinygltf::Value(double{strength})}});
    }

    void add_mesh(const Mesh& from) {
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
        std::vector<glm::vec2> uvs;
        for (const Vertex& vertex : from.vertices) {
            positions.push_back(vertex.position);
            normals.push_back(vertex.normal);
            uvs.push_back(vertex.uv[0]);
        }
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = from.material;
        primitive.attributes["POSITION"] = add_accessor(positions, TINYGLTF_TYPE_VEC3);
        file_.accessors.back().minValues = numbers_of(from.bounds.low);
        file_.accessors.back().maxValues = numbers_of(from.bounds.high);
        primitive.attributes["NORMAL"] = add_accessor(normals, TINYGLTF_TYPE_VEC3);
        primitive.attributes["TEXCOORD_0"] = add_accessor(uvs, TINYGLTF_TYPE_VEC2);
        primitive.indices = add_accessor(from.indices, TINYGLTF_TYPE_SCALAR);
        tinygltf::Mesh mesh;
        mesh.primitives = {primitive};
        tinygltf::Node node;
        node.mesh = add(file_.meshes, mesh);
        file_.scenes.front().nodes.push_back(add(file_.nodes, node));
    }

    tinygltf::Model file_;
    std::map<const Image*, int> textures_;
};

}  // namespace

void write_glb(const std::filesystem::path& path, const Model& model) {
    write_file(path, Writer(model).bytes());
}

}  // namespace gloam::sample
