#include <map>
#include <utility>

#include "base/parallel.hpp"
#include "io/image_file.hpp"
#include "scene/gltf/file.hpp"

namespace gloam::gltf {
namespace {

using tinygltf::Value;

Value member(const Value& object, const std::string& key) {
    return object.Has(key) ? object.Get(key) : Value();
}

Value extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    return extensions.contains(name) ? extensions.at(name) : Value();
}

float number(const Value& value, float otherwise) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : otherwise;
}

template <class Vector>
Vector numbers(const Value& list, Vector otherwise) {
    for (int i = 0; i < Vector::length() && std::cmp_equal(list.ArrayLen(), Vector::length()); ++i)
        otherwise[i] = number(list.Get(i), otherwise[i]);
    return otherwise;
}

Wrap wrap_of(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Wrap::Clamp
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror
                                                           : Wrap::Repeat;
}

class MaterialReader {
public:
    MaterialReader(const File& file, std::vector<std::string>& notes) : file_(file), notes_(notes) {}

    Material read(const tinygltf::Material& from) {
        const auto unit = [](double value) { return glm::clamp(static_cast<float>(value), 0.0f, 1.0f); };
        const tinygltf::PbrMetallicRoughness& pbr = from.pbrMetallicRoughness;
        const Value specular = extension(from.extensions, "KHR_materials_specular");
        const float strength =
            number(member(extension(from.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1);
        Material material{
            .name = from.name,
            .base_color = glm::clamp(vector_of(pbr.baseColorFactor, glm::vec4(1)), 0.0f, 1.0f),
            .metallic = unit(pbr.metallicFactor),
            .roughness = unit(pbr.roughnessFactor),
            .emission = glm::max(vector_of(from.emissiveFactor, glm::vec3(0)) * strength, 0.0f),
            .normal_scale = static_cast<float>(from.normalTexture.scale),
            .occlusion_strength = unit(from.occlusionTexture.strength),
            .specular = unit(number(member(specular, "specularFactor"), 1)),
            .specular_color = glm::max(numbers(member(specular, "specularColorFactor"), glm::vec3(1)), 0.0f),
            .alpha_mode = from.alphaMode == "MASK"    ? AlphaMode::Mask
                          : from.alphaMode == "BLEND" ? AlphaMode::Blend
                                                      : AlphaMode::Opaque,
            .alpha_cutoff = static_cast<float>(from.alphaCutoff),
            .double_sided = from.doubleSided,
            .unlit = from.extensions.contains("KHR_materials_unlit")};
        material[Map::BaseColor] = use(pbr.baseColorTexture);
        material[Map::MetallicRoughness] = use(pbr.metallicRoughnessTexture);
        material[Map::Normal] = use(from.normalTexture);
        material[Map::Occlusion] = use(from.occlusionTexture);
        material[Map::Emissive] = use(from.emissiveTexture);
        material[Map::Specular] = use(member(specular, "specularTexture"));
        material[Map::SpecularColor] = use(member(specular, "specularColorTexture"));
        return material;
    }

    /// Fills the images that the materials point to.
    void decode_images() {
        const std::vector<std::pair<int, std::shared_ptr<Image>>> wanted(images_.begin(), images_.end());
        parallel_for(wanted.size(), [&](std::size_t i) {
            const auto& [index, image] = wanted[i];
            const std::string_view bytes = file_.image(index);
            try {
                *image = decode_texture(bytes);
                if (image->format() != PixelFormat::Rgba8) *image = converted(*image, PixelFormat::Rgba8);
            } catch (const Error& error) {
                const std::string& uri = file_->images[index].uri;
                fail("image {}: {}", uri.empty() ? std::to_string(index) : uri, error.what());
            }
        });
    }

private:
    TextureUse use(const auto& info) {
        return use(info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform"));
    }

    TextureUse use(const Value& info) {
        const auto whole = [&](const char* key, int otherwise) {
            return member(info, key).IsInt() ? member(info, key).GetNumberAsInt() : otherwise;
        };
        return use(whole("index", -1), whole("texCoord", 0),
                   member(member(info, "extensions"), "KHR_texture_transform"));
    }

    TextureUse use(int index, int uv_set, const Value& transform) {
        if (index < 0) return {};
        const tinygltf::Texture& texture = entry(file_->textures, index, "texture");
        if (member(transform, "texCoord").IsInt()) uv_set = member(transform, "texCoord").GetNumberAsInt();
        if (texture.source < 0 || uv_set < 0 || uv_set > 1) {
            notes_.push_back(
                fmt::format("texture {} is left out: {}", index,
                            texture.source < 0 ? "it has no PNG or JPEG image" : "gloam reads two UV sets"));
            return {};
        }
        std::shared_ptr<Image>& image = images_[texture.source];
        if (!image) image = std::make_shared<Image>();

        const float angle = number(member(transform, "rotation"), 0);
        const glm::vec2 scale = numbers(member(transform, "scale"), glm::vec2(1));
        const tinygltf::Sampler sampler =
            texture.sampler < 0 ? tinygltf::Sampler() : entry(file_->samplers, texture.sampler, "sampler");
        return {.image = image,
                .uv_set = uv_set,
                .transform = {scale.x * glm::vec2(std::cos(angle), -std::sin(angle)),
                              scale.y * glm::vec2(std::sin(angle), std::cos(angle)),
                              numbers(member(transform, "offset"), glm::vec2(0))},
                .wrap_u = wrap_of(sampler.wrapS),
                .wrap_v = wrap_of(sampler.wrapT),
                .nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
    }

    const File& file_;
    std::vector<std::string>& notes_;
    std::map<int, std::shared_ptr<Image>> images_;
};

}  // namespace

std::vector<Material> read_materials(const File& file, std::vector<std::string>& notes) {
    MaterialReader reader(file, notes);
    std::vector<Material> materials;
    for (const tinygltf::Material& material : file->materials) materials.push_back(reader.read(material));
    materials.push_back({.name = "default"});
    reader.decode_images();
    return materials;
}

}  // namespace gloam::gltf
