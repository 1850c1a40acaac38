#include "files/material_form.hpp"

#include <algorithm>

namespace gloam {
std::span<const EmbeddedFile> studio_shaders();
}

namespace gloam::studio {
namespace {

std::shared_ptr<const EffectType> with_defaults_of(EffectType type, const Material& material) {
    const auto numbers = [](glm::vec3 color) { return Numbers{color.r, color.g, color.b}; };
    const float glow = std::max({material.emission.r, material.emission.g, material.emission.b});
    const std::map<std::string, Value> own = {
        {"base_color", numbers(material.base_color)},
        {"alpha", material.base_color.a},
        {"metallic", material.metallic},
        {"roughness", material.roughness},
        {"specular", material.specular},
        {"emissive_color", numbers(glow > 0 ? material.emission / glow : glm::vec3(1))},
        {"emissive_luminance", glow},
        {"normal_scale", material.normal_scale}};
    for (Parameter& key : type.parameters) {
        if (!own.contains(key.name)) continue;
        key.default_value = own.at(key.name);
        key.is_optional = false;
    }
    return std::make_shared<const EffectType>(std::move(type));
}

}  // namespace

MaterialForm::MaterialForm(Draft& edits, const Material& original, std::string label)
    : edits_(edits), label_(std::move(label)), fields_(edits.schema.items.front()) {
    if (const auto edit = find_edit(); edit != edits.document().items.end()) fields_ = *edit;
    fields_ = retyped(fields_.set("name", label_), with_defaults_of(fields_.type(), original));
}

std::vector<Effect>::iterator MaterialForm::find_edit() const {
    return std::ranges::find(edits_.document().items, label_, &Effect::label);
}

void MaterialForm::store() {
    const Schema& schema = edits_.schema;
    const bool has_surface = fields_.is_set("surface");
    Effect edit = retyped(fields_, has_surface ? schema.extended(fields_.text("surface")) : schema.items.front());
    const bool says_anything = std::ranges::any_of(
        edit.type().parameters, [&](const Parameter& key) { return key.name != "name" && edit.is_set(key.name); });

    std::vector<Effect>& items = edits_.document().items;
    auto place = find_edit();
    if (place != items.end()) place = items.erase(place);
    if (says_anything) items.insert(place, std::move(edit));
}

std::string_view surface_template() {
    return find_embedded(studio_shaders(), "new_surface.glsl").text;
}

}  // namespace gloam::studio
