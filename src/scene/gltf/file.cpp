#include "scene/gltf/file.hpp"

#include <algorithm>
#include <cstring>

#include "base/file.hpp"
#include "base/text.hpp"
#include "base/windows_path.hpp"

namespace gloam::gltf {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t max_elements = 3 * max_triangles;
/// An accessor without data costs a file nothing, so it must not cost us much.
constexpr std::size_t max_empty_elements = 1 << 22;
constexpr int max_json_depth = 200;

bool is_supported(std::string_view extension) {
    constexpr std::array<std::string_view, 6> supported = {"KHR_lights_punctual",    "KHR_materials_emissive_strength",
                                                           "KHR_materials_specular", "KHR_materials_unlit",
                                                           "KHR_texture_transform",  "KHR_mesh_quantization"};
    return std::ranges::count(supported, extension) > 0;
}

/// tinygltf recurses into nested values, and would overflow the stack.
void require_shallow(std::string_view json) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size() && (i == 0 || depth >= 0); ++i) {
        if (json[i] == '"') in_string = !in_string;
        if (json[i] == '\\') ++i;
        if (in_string || i >= json.size()) continue;
        if (json[i] == '{' || json[i] == '[') ++depth;
        if ((json[i] == '}' || json[i] == ']') && --depth == 0) return;
        if (depth > max_json_depth) fail("its JSON is nested more than {} deep", max_json_depth);
    }
}

/// Side files are read as any other of ours. They are found beside the model only, not in the working folder.
tinygltf::FsCallbacks side_files(std::vector<fs::path>& files) {
    return {.FileExists = [](const std::string&, void*) { return true; },
            .ExpandFilePath = [](const std::string& path, void*) { return path; },
            .ReadWholeFile =
                [](std::vector<unsigned char>* bytes, std::string*, const std::string& name, void* list) {
                    auto& read = *static_cast<std::vector<fs::path>*>(list);
                    const std::string contents =
                        read_file(read.emplace_back(find_as_windows_does("", name).lexically_normal()));
                    bytes->assign(contents.begin(), contents.end());
                    return true;
                },
            .user_data = &files};
}

/// Images are decoded later, together. Those in a buffer come with an unchecked pointer, and are left there.
bool keep_image(tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes, int size,
                void*) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

template <class Stored, class Put>
void visit_as(const unsigned char* bytes, std::size_t stride, std::size_t count, int components, bool normalized,
              Put put) {
    const double scale = normalized && std::is_integral_v<Stored> ? 1.0 / std::numeric_limits<Stored>::max() : 0;
    for (std::size_t element = 0; element < count; ++element) {
        for (int component = 0; component < components; ++component) {
            Stored value;
            std::memcpy(&value, bytes + element * stride + component * sizeof value, sizeof value);
            put(element, component, scale > 0 ? std::max(value * scale, -1.0) : value);
        }
    }
}

struct Layout {
    int component_type = 0;
    int components = 1;
    bool normalized = false;
    std::size_t offset = 0;
    std::size_t stride = 0;  ///< 0 is packed
    std::size_t count = 0;

    std::size_t element_bytes() const {
        return static_cast<std::size_t>(std::max(tinygltf::GetComponentSizeInBytes(component_type), 1) * components);
    }
    std::size_t step() const { return stride > 0 ? stride : element_bytes(); }

    void require_within(std::size_t bytes) const {
        if (count > max_elements) fail("an accessor has {} elements; the limit is {}", count, max_elements);
        if (count > 0 && (offset > bytes || (count - 1) * step() + element_bytes() > bytes - offset))
            fail("an accessor reaches beyond its buffer view");
    }
};

template <class Put>
void visit_bytes(std::span<const unsigned char> view, const Layout& layout, Put put) {
    layout.require_within(view.size());
    const auto as = [&](auto stored) {
        visit_as<decltype(stored)>(view.data() + layout.offset, layout.step(), layout.count, layout.components,
                                   layout.normalized, put);
    };
    switch (layout.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return as(std::int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return as(std::uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT: return as(std::int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return as(std::uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return as(std::uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return as(float{});
        default: fail("an accessor has the unknown component type {}", layout.component_type);
    }
}

Layout layout_of(const tinygltf::Accessor& accessor) {
    return {accessor.componentType,
            tinygltf::GetNumComponentsInType(accessor.type),
            accessor.normalized,
            accessor.byteOffset,
            0,
            accessor.count};
}

}  // namespace

File::File(const fs::path& path) : files_{path} {
    constexpr std::size_t binary_header = 20;
    require_file(path);
    if (fs::file_size(path) > std::numeric_limits<std::uint32_t>::max()) fail("a glTF file can have at most 4 GiB");
    const std::string bytes = read_file(path);
    const bool is_binary = bytes.starts_with("glTF");
    if (is_binary && bytes.size() > 4 && bytes[4] != 2) fail("this is glTF {}; export it as glTF 2.0", int{bytes[4]});
    if (!is_binary && bytes.find('{') > 64) fail("this is not a glTF file");
    require_shallow(std::string_view(bytes).substr(is_binary ? std::min(binary_header, bytes.size()) : 0));

    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(side_files(files_));
    parser.SetImageLoader(keep_image, nullptr);
    std::string errors;
    std::string warnings;
    const std::string folder = (path.parent_path() / ".").string();
    const auto size = static_cast<unsigned>(bytes.size());
    const bool parsed =
        is_binary ? parser.LoadBinaryFromMemory(&model_, &errors, &warnings,
                                                reinterpret_cast<const unsigned char*>(bytes.data()), size, folder)
                  : parser.LoadASCIIFromString(&model_, &errors, &warnings, bytes.data(), size, folder);

    // A file that needs an extension may not parse without it, so this cause comes first.
    for (const std::string& extension : model_.extensionsRequired) {
        if (!is_supported(extension)) fail("it requires {}, which gloam lacks; export it without that", extension);
    }
    if (!model_.asset.version.empty() && !model_.asset.version.starts_with("2."))
        fail("this is glTF {}; export it as glTF 2.0", model_.asset.version);
    if (!parsed)
        fail("the glTF file is truncated or damaged: {}",
             errors.substr(0, std::min(errors.find('\n'), std::size_t{300})));
    std::erase_if(model_.extensionsUsed, is_supported);
}

std::span<const unsigned char> File::view(int index) const {
    const tinygltf::BufferView& view = entry(model_.bufferViews, index, "buffer view");
    const std::vector<unsigned char>& data = entry(model_.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset)
        fail("buffer view {} reaches beyond its buffer", index);
    return std::span(data).subspan(view.byteOffset, view.byteLength);
}

template <class Put>
void File::visit(const tinygltf::Accessor& accessor, Put put) const {
    Layout layout = layout_of(accessor);
    if (accessor.bufferView >= 0) {
        layout.stride = entry(model_.bufferViews, accessor.bufferView, "buffer view").byteStride;
        visit_bytes(view(accessor.bufferView), layout, put);
    }
    if (!accessor.sparse.isSparse) return;
    const auto& [count, is_sparse, indices, values] = accessor.sparse;
    std::vector<std::size_t> places;
    visit_bytes(view(indices.bufferView),
                {.component_type = indices.componentType,
                 .offset = static_cast<std::size_t>(indices.byteOffset),
                 .count = static_cast<std::size_t>(count)},
                [&](std::size_t, int, double place) {
                    if (std::isnan(place) || place < 0 || place >= accessor.count)
                        fail("a sparse accessor has an index beyond its end");
                    places.push_back(static_cast<std::size_t>(place));
                });
    layout.offset = values.byteOffset;
    layout.stride = 0;
    layout.count = places.size();
    visit_bytes(view(values.bufferView), layout,
                [&](std::size_t element, int component, double value) { put(places[element], component, value); });
}

std::size_t File::count(int index) const {
    const tinygltf::Accessor& accessor = entry(model_.accessors, index, "accessor");
    if (accessor.bufferView >= 0) layout_of(accessor).require_within(view(accessor.bufferView).size());
    if (accessor.bufferView < 0 && accessor.count > max_empty_elements)
        fail("accessor {} has {} elements and no data; the limit is {}", index, accessor.count, max_empty_elements);
    return accessor.count;
}

std::vector<glm::vec4> File::vectors(int index) const {
    const tinygltf::Accessor& accessor = entry(model_.accessors, index, "accessor");
    const int components = layout_of(accessor).components;
    const std::size_t columns = (components + 3) / 4;
    std::vector<glm::vec4> result(count(index) * columns, {0, 0, 0, components < 4 ? 1 : 0});
    visit(accessor, [&](std::size_t element, int component, double value) {
        if (!std::isfinite(value)) fail("accessor {} holds a number that is not finite", index);
        result[element * columns + component / 4][component % 4] = static_cast<float>(value);
    });
    return result;
}

std::vector<std::uint32_t> File::indices(int index) const {
    std::vector<std::uint32_t> result(count(index));
    visit(model_.accessors[index], [&](std::size_t element, int, double value) {
        result[element] = value >= 0 && value < UINT32_MAX ? static_cast<std::uint32_t>(value) : UINT32_MAX;
    });
    return result;
}

std::string_view File::image(int index) const {
    const tinygltf::Image& image = entry(model_.images, index, "image");
    const std::span<const unsigned char> bytes = image.bufferView >= 0 ? view(image.bufferView) : image.image;
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace gloam::gltf
