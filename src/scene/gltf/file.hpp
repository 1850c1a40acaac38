#pragma once

#include <tiny_gltf.h>

#include "base/error.hpp"
#include "scene/model.hpp"

/// The glTF reader. It throws the cause alone; read_model adds the path.
namespace gloam::gltf {

/// The entry that an index of the file names.
template <class Type>
const Type& entry(const std::vector<Type>& list, int index, std::string_view what) {
    if (index < 0 || index >= std::ssize(list)) fail("it names {} {}, but has {} of them", what, index, list.size());
    return list[index];
}

/// A vector of the file's numbers, or `otherwise` if it gives another count.
template <class Vector>
Vector vector_of(const std::vector<double>& numbers, Vector otherwise) {
    if (std::ssize(numbers) != Vector::length()) return otherwise;
    for (int i = 0; i < Vector::length(); ++i) otherwise[i] = static_cast<float>(numbers[i]);
    return otherwise;
}

/// A parsed file. tinygltf checks few of its indices and ranges, so all data is read through here.
class File {
public:
    explicit File(const std::filesystem::path& path);

    const tinygltf::Model* operator->() const { return &model_; }
    const std::vector<std::filesystem::path>& files() const { return files_; }

    /// Of its elements, which are known to be there.
    std::size_t count(int accessor) const;
    /// Four numbers for each element, the missing ones from (0, 0, 0, 1). A matrix gives its four columns.
    std::vector<glm::vec4> vectors(int accessor) const;
    std::vector<std::uint32_t> indices(int accessor) const;
    /// Its PNG or JPEG file.
    std::string_view image(int index) const;

private:
    std::span<const unsigned char> view(int index) const;
    /// Calls `put(element, component, value)` for all that the accessor holds, with sparse values last.
    template <class Put>
    void visit(const tinygltf::Accessor& accessor, Put put) const;

    tinygltf::Model model_;
    std::vector<std::filesystem::path> files_;
};

/// The file's materials, and then glTF's default one.
std::vector<Material> read_materials(const File& file, std::vector<std::string>& notes);

/// How a node bends its mesh.
struct Pose {
    std::vector<double> morph_weights;
    std::vector<glm::mat4> joints;  ///< from the mesh to the model; empty without a skin
};

/// The primitive must be of triangles, and have positions.
Mesh read_mesh(const File& file, const tinygltf::Primitive& primitive, const Pose& pose,
               const std::vector<Material>& materials);

}  // namespace gloam::gltf
