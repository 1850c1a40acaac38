#include "look/look_blend.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace gloam {
namespace {

/// Each of these moves its first argument towards its second, and says whether the two have the same shape.
bool blend_into(float& from, float to, float amount) {
    const bool has_no_between = std::isinf(from) || std::isinf(to);
    if (amount > 0)
        from = amount == 1      ? to
               : has_no_between ? std::max(from, to)
                                : std::lerp(double{from}, double{to}, double{amount});
    return true;
}

bool blend_into(bool from, bool to, float /*amount*/) {
    return from == to;
}

bool blend_into(const std::string& from, const std::string& to, float /*amount*/) {
    return from == to;
}

template <class Element>
bool blend_into(std::vector<Element>& from, const std::vector<Element>& to, float amount) {
    bool fits = from.size() == to.size();
    for (std::size_t i = 0; fits && i < from.size(); ++i) fits = blend_into(from[i], to[i], amount);
    return fits;
}

void blend_effect(const Look& from, Effect& effect, const Look& to, const Effect& other, float amount) {
    for (const Parameter* parameter : effect.type().all_parameters()) {
        const std::string& key = parameter->name;
        if (key == "name" || (!effect.is_set(key) && !other.is_set(key))) continue;
        if (effect.is_set(key) != other.is_set(key) && !parameter->has_default())
            fail("the looks cannot be blended: only one sets {}.{}", effect.label(), key);

        Value value = parameter->checked(effect.value(key));
        const Value target = parameter->checked(other.value(key));
        const auto blend = [&]<class Type>(Type& own) { return blend_into(own, std::get<Type>(target), amount); };
        std::error_code missing;
        const bool is_same_file = parameter->type == ParameterType::File &&
                                  equivalent(from.resolve(effect.text(key)), to.resolve(other.text(key)), missing);
        const bool names_file = std::ranges::count(effect.file_keys(), key) > 0;
        if (names_file ? !is_same_file : !std::visit(blend, value)) {
            fail("the looks cannot be blended: {}.{} is {} in one and {} in the other", effect.label(), key,
                 to_toml(*parameter, effect.value(key)), to_toml(*parameter, target));
        }
        if (parameter->type == ParameterType::Integer) value = std::round(std::get<float>(value));
        effect.set(key, value);
    }
}

}  // namespace

Look blended(const Look& from, const Look& to, float amount) {
    const bool is_fraction = amount >= 0 && amount <= 1;
    if (!is_fraction) fail("the amount of a blend is {}, but must be from 0 to 1", amount);
    if (from.effects.size() != to.effects.size())
        fail("the looks cannot be blended: one has {} effects and the other {}", from.effects.size(),
             to.effects.size());
    if (from.srgb_numbers != to.srgb_numbers || from.resolution != to.resolution ||
        from.smooth_upscale != to.smooth_upscale) {
        fail("the looks cannot be blended: they differ in space, resolution or upscaling");
    }

    Look look = from;
    if (from.opacity || to.opacity) look.opacity = std::lerp(from.opacity.value_or(1), to.opacity.value_or(1), amount);
    for (std::size_t i = 0; i < look.effects.size(); ++i) {
        const EffectType& own = from.effects[i].type();
        const EffectType& other = to.effects[i].type();
        if (own.name != other.name || own.shader.text != other.shader.text)
            fail("the looks cannot be blended: effect {} is {} in one and {} in the other", i + 1, own.name,
                 other.name);
        blend_effect(from, look.effects[i], to, to.effects[i], amount);
    }
    return look;
}

}  // namespace gloam
