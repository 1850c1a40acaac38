#include "effects/catalog.hpp"

#include "base/text_file.hpp"
#include "effects/effect_kit.hpp"
#include "effects/user_effect.hpp"

namespace gloam {

std::span<const EmbeddedFile> effect_shaders();

namespace effects {

#define GLOAM_EFFECT(name) EffectType name();
#include "effect_list.inc"
#undef GLOAM_EFFECT

EmbeddedFile shader(const std::string& name) {
    return find_embedded(effect_shaders(), name + ".glsl");
}

}  // namespace effects

Catalog built_in_effects() {
    Catalog catalog{.from_glsl = user_effect, .read = read_text};
    const auto add = [&](EffectType type, const std::string& name) {
        type.name = name;
        type.shader = effects::shader(name);
        catalog.types.push_back(std::make_shared<const EffectType>(std::move(type)));
    };
#define GLOAM_EFFECT(name) add(effects::name(), #name);
#include "effect_list.inc"
#undef GLOAM_EFFECT
    std::ranges::sort(catalog.types, {}, [](const auto& type) { return type->name; });
    return catalog;
}

}  // namespace gloam
