#include "look/effect.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam {

const std::vector<Parameter>& common_parameters() {
    using namespace parameter;
    constexpr float infinity = std::numeric_limits<float>::infinity();
    static const std::vector<Parameter> parameters = {
        {"name", ParameterType::Text, "What --set and messages call this effect, instead of its type."},
        flag("enabled", true, "Off, the effect costs nothing."),
        fraction("opacity", 1, "How much of the effect is mixed over the picture before it."),
        interval("depth_range", {0, infinity}, "m", {0, 100}, {0, infinity},
                 "Apply only between these distances. The sky is at `inf`.")
            .optional(),
        {.name = "region",
         .type = ParameterType::Points,
         .help = "Apply only inside this polygon.",
         .slider = {0, 1},
         .limit = {-1e6f, 1e6f}},
        number("region_feather", 0, "", {0, 0.5f}, {0, 1000},
               "How far the effect fades inwards from the polygon's edge: frame heights, or metres in world space."),
        choice("region_space", {"screen", "world"},
               "Points are [x, y] fractions of the frame from the top left, or [x, y, z] metres on one plane."),
    };
    return parameters;
}

std::vector<const Parameter*> EffectType::all_parameters() const {
    std::vector<const Parameter*> all;
    for (const auto* list : {&parameters, &common_parameters()}) {
        if (is_record && list != &parameters) break;
        for (const Parameter& parameter : *list) all.push_back(&parameter);
    }
    return all;
}

const Parameter& EffectType::parameter(std::string_view key) const {
    for (const auto* list : {&parameters, &common_parameters()}) {
        if (is_record && list != &parameters) break;
        const auto found = std::ranges::find(*list, key, &Parameter::name);
        if (found != list->end()) return *found;
    }
    std::vector<std::string> names;
    for (const Parameter* candidate : all_parameters()) names.push_back(candidate->name);
    fail("{} has no key '{}'{}", name, key, suggestion_or_list(key, names));
}

const std::shared_ptr<const EffectType>& Catalog::find(std::string_view name) const {
    std::vector<std::string> names;
    for (const auto& type : types) {
        if (type->name == name) return type;
        names.push_back(type->name);
    }
    fail("there is no effect '{}'{}", name, suggestion_or_list(name, names));
}

std::shared_ptr<const EffectType> Catalog::open(const std::string& name, const std::filesystem::path& path) const {
    if (from_glsl == nullptr || !lower_case(name).ends_with(".glsl")) return find(name);
    EffectType type = from_glsl(path, read(path));
    type.file = name;
    return std::make_shared<const EffectType>(std::move(type));
}

Effect::Effect(std::shared_ptr<const EffectType> type, std::string place)
    : type_(std::move(type)), place_(std::move(place)) {}

std::string Effect::label() const {
    return is_set("name") ? text("name") : type_->name;
}

void Effect::set_type_file(std::string file) {
    EffectType type = *type_;
    type.file = std::move(file);
    type_ = std::make_shared<const EffectType>(std::move(type));
}

Effect& Effect::set(std::string_view key, Value value) {
    values_.insert_or_assign(std::string(key), type_->parameter(key).checked(std::move(value)));
    return *this;
}

void Effect::unset(std::string_view key) {
    values_.erase(std::string(key));
}

std::vector<std::string> Effect::file_keys() const {
    std::vector<std::string> keys;
    for (const Parameter& parameter : type_->parameters) {
        if (parameter.type != ParameterType::File || !is_set(parameter.name)) continue;
        if (std::ranges::count(parameter.choices, text(parameter.name)) == 0) keys.push_back(parameter.name);
    }
    return keys;
}

const Value& Effect::value(std::string_view key) const {
    const auto found = values_.find(key);
    return found != values_.end() ? found->second : type_->parameter(key).default_value.value();
}

glm::vec2 Effect::pair(std::string_view key) const {
    const auto& numbers = std::get<Numbers>(value(key));
    return {numbers.at(0), numbers.at(1)};
}

glm::vec3 Effect::channels(std::string_view key) const {
    const auto& numbers = std::get<Numbers>(value(key));
    return {numbers.at(0), numbers.at(1), numbers.at(2)};
}

}  // namespace gloam
