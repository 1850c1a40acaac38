#include "scene/material_edits.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text_file.hpp"
#include "base/windows_path.hpp"
#include "effects/user_effect.hpp"
#include "look/look.hpp"

namespace gloam {
namespace {
namespace fs = std::filesystem;

constexpr std::array<std::pair<std::string_view, Map>, 5> texture_keys = {{
    {"base_color_texture", Map::BaseColor},
    {"metallic_roughness_texture", Map::MetallicRoughness},
    {"normal_texture", Map::Normal},
    {"occlusion_texture", Map::Occlusion},
    {"emissive_texture", Map::Emissive},
}};

std::vector<Parameter> material_keys() {
    using namespace parameter;
    std::vector<Parameter> keys = {
        text("name", "The material's name in the model, or `#3` for its third."),
        color("base_color", glm::vec3(0.5f), "Linear; it multiplies the texture.").optional(),
        fraction("alpha", 1, "Below 1, an opaque material becomes a blended one.").optional(),
        fraction("metallic", 0, "It multiplies the texture.").optional(),
        fraction("roughness", 0.5f, "It multiplies the texture.").optional(),
        fraction("specular", 1, "The strength of a non-metal's reflection.").optional(),
        color("emissive_color", glm::vec3(1), "The colour of its glow.").optional(),
        number("emissive_luminance", 100, "cd/m2", {0.1f, 100000}, {0, 1e12f}, "It multiplies that colour.").optional(),
        number("normal_scale", 1, "", {0, 2}, {-100, 100}, "The strength of the normal map.").optional(),
    };
    keys[1].limit = {0, 1};
    for (const auto& [key, map] : texture_keys)
        keys.push_back(file(key, {"none"}, "A PNG or JPEG, packed as in glTF."));
    keys.push_back(file("surface", {}, "A .glsl file with a surface function."));
    return keys;
}

/// The keys of a material, and those of its surface function, whose code the type carries too.
std::shared_ptr<const EffectType> with_surface(const fs::path& path) {
    EffectType type = user_surface(path, read_text(path));
    for (Parameter& key : type.parameters) key.name.insert(0, surface_prefix);
    const std::vector<Parameter> own = material_keys();
    type.parameters.insert(type.parameters.begin(), own.begin(), own.end());
    type.name = "material";
    type.is_record = true;
    return std::make_shared<const EffectType>(std::move(type));
}

}  // namespace

fs::path material_edits_path(const fs::path& model) {
    return find_as_windows_does(model.parent_path(), model.stem().string() + ".materials.toml");
}

Schema material_edits_schema(const fs::path& model) {
    return {.settings = record_type("materials file", "", {}),
            .items = {record_type("material", "Values in place of those in the model.", material_keys())},
            .extending_key = "surface",
            .extended = [folder = model.parent_path()](const std::string& name) {
                return with_surface(resolve_in(folder, name));
            }};
}

Document read_material_edits(const fs::path& model) {
    const Schema schema = material_edits_schema(model);
    const fs::path path = material_edits_path(model);
    return fs::exists(path) ? parse_document(read_text(path), path, schema) : Document{Effect(schema.settings)};
}

std::string material_label(const std::vector<Material>& materials, std::size_t index) {
    const std::string& name = materials[index].name;
    const bool is_own = !name.empty() && name[0] != '#' && std::ranges::count(materials, name, &Material::name) == 1;
    return is_own ? name : fmt::format("#{}", index + 1);
}

void apply_edit(const Effect& edit, Material& material, const fs::path& folder, const TextureReader& read) {
    const auto take = [&](std::string_view key, float& value) {
        if (edit.is_set(key)) value = edit.number(key);
    };
    if (edit.is_set("base_color")) material.base_color = {edit.channels("base_color"), material.base_color.a};
    take("alpha", material.base_color.a);
    take("metallic", material.metallic);
    take("roughness", material.roughness);
    take("specular", material.specular);
    take("normal_scale", material.normal_scale);
    if (edit.is_set("alpha") && edit.number("alpha") < 1 && material.alpha_mode == AlphaMode::Opaque)
        material.alpha_mode = AlphaMode::Blend;

    float strength = std::max({material.emission.r, material.emission.g, material.emission.b});
    const glm::vec3 glow = strength > 0 ? material.emission / strength : glm::vec3(1);
    take("emissive_luminance", strength);
    material.emission = strength * (edit.is_set("emissive_color") ? edit.channels("emissive_color") : glow);

    for (const auto& [key, map] : texture_keys) {
        if (edit.is_set(key))
            material[map].image = edit.text(key) == "none" ? nullptr : read(resolve_in(folder, edit.text(key)));
    }
    if (edit.type().user_text) material.surface = edit;
}

}  // namespace gloam
