#include "look/look_text.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "look/toml_reader.hpp"

namespace gloam {
namespace {

const std::vector<Parameter>& look_keys() {
    static const std::vector<Parameter> keys = {
        {"description", ParameterType::Text},
        parameter::choice("space", {"auto", "srgb"}, ""),
        parameter::choice("depth", {"required", "optional"}, ""),
        parameter::fraction("opacity", 1, ""),
        parameter::pair("resolution", {}, "px", {}, {1, max_image_side}, ""),
        parameter::choice("upscale", {"pixels", "smooth"}, ""),
    };
    return keys;
}

/// Throws if there is none, with the nearest of the look's keys and `other_names`.
Parameter look_key(std::string_view key, std::vector<std::string> other_names = {}) {
    const auto known = std::ranges::find(look_keys(), key, &Parameter::name);
    if (known != look_keys().end()) return *known;
    for (const Parameter& parameter : look_keys()) other_names.push_back(parameter.name);
    fail("a look has no key '{}'{}", key, suggestion_or_list(key, other_names));
}

void set_look_key(Look& look, const Parameter& key, Value value) {
    value = key.checked(std::move(value));
    if (key.name == "description") look.description = std::get<std::string>(value);
    if (key.name == "space") look.srgb_numbers = std::get<std::string>(value) == "srgb";
    if (key.name == "depth") look.depth_optional = std::get<std::string>(value) == "optional";
    if (key.name == "opacity") look.opacity = std::get<float>(value);
    if (key.name == "upscale") look.smooth_upscale = std::get<std::string>(value) == "smooth";
    if (key.name == "resolution") {
        const auto& sides = std::get<Numbers>(value);
        look.resolution = Extent{static_cast<int>(sides[0]), static_cast<int>(sides[1])};
        if (look.resolution->width != sides[0] || look.resolution->height != sides[1])
            fail("'resolution' takes whole numbers of pixels, as in [860, 520]");
    }
}

class LookReader : TomlReader {
public:
    LookReader(const std::filesystem::path& origin, const Catalog& catalog) : TomlReader(origin), catalog_(catalog) {
        look_.folder = origin.parent_path();
    }

    Look read(std::string_view text) {
        TomlReader::read(text, "look", look_format, [&](const toml::table& root) {
            for (const auto& [key, node] : in_file_order(root)) read_top_level(key, *node);
            if (const toml::node* keys = root.get("key")) {
                move_to(*keys);
                for (const toml::node& element : tables_of(*keys, "key")) read_binding(*element.as_table());
            }
        });
        return std::move(look_);
    }

private:
    void read_binding(const toml::table& table) {
        move_to(table);
        KeyBinding binding{.place = place()};
        for (const auto& [key, node] : in_file_order(table)) {
            move_to(*node);
            if (key == "by") {
                binding.by =
                    std::get<float>(parameter::number(key, 0, "", {}, {-1e9f, 1e9f}, "").checked(to_value(*node, key)));
                continue;
            }
            const std::vector<std::string> names = {"press", "toggle", "step", "by"};
            if (std::ranges::count(names, key) == 0) fail("[[key]] has no '{}'{}", key, suggestion_or_list(key, names));
            const auto text =
                std::get<std::string>(Parameter{std::string(key), ParameterType::Text}.checked(to_value(*node, key)));
            if (key == "press") binding.press = KeyChord::parse(text);
            if (key != "press") binding.target = text;
        }
        move_to(table);
        if (!table.contains("press") || table.contains("toggle") == table.contains("step") ||
            table.contains("step") != table.contains("by")) {
            fail("[[key]] takes 'press', and either 'toggle', or 'step' and 'by'");
        }
        Look trial = look_;
        binding.act(trial);
        look_.keys.push_back(binding);
    }

    void read_top_level(std::string_view key, const toml::node& node) {
        move_to(node);
        if (key == "format" || key == "key") return;
        if (key == "effect") return read_effects(node);
        const Parameter parameter = look_key(key, {"format", "effect", "key"});
        set_look_key(look_, parameter, to_value(node, key));
    }

    void read_effects(const toml::node& node) {
        for (const toml::node& element : tables_of(node, "effect")) {
            move_to(element);
            if (look_.effects.size() == max_effects) fail("a look can hold at most {} effects", max_effects);
            look_.effects.push_back(read_effect(*element.as_table()));
        }
    }

    Effect read_effect(const toml::table& table) {
        const std::string start = place();
        const toml::node* type = table.get("type");
        if (type == nullptr) fail("this effect needs a 'type', as in type = \"tonemap\"");
        move_to(*type);
        if (!type->is_string()) fail("'type' takes an effect's name in quotes");

        const std::string& name = type->as_string()->get();
        Effect effect(catalog_.open(name, look_.resolve(name)), start);
        auto entries = in_file_order(table);
        std::erase_if(entries, [](const auto& entry) { return entry.first == "type"; });
        for (const auto& [key, node] : entries) {
            move_to(*node);
            effect.set(key, to_value(*node, key));
            if (key == "name" && !names_.insert(effect.label()).second) {
                fail("another effect already has the name '{}'", effect.label());
            }
        }
        for (const auto& [key, node] : entries) {
            move_to(*node);
            look_.require_file_of(effect, key);
        }
        return effect;
    }

    const Catalog& catalog_;
    Look look_;
    std::set<std::string> names_;
};

Value setting_value(const Parameter& parameter, std::string_view text) {
    const bool is_text = parameter.type == ParameterType::Choice || parameter.type == ParameterType::Text ||
                         parameter.type == ParameterType::File;
    if (is_text && !text.starts_with('"')) return std::string(text);
    const bool is_bare_list = !is_text && !text.starts_with('[') && text.contains(',');
    try {
        const toml::table table =
            toml::parse(is_bare_list ? fmt::format("v = [{}]", text) : fmt::format("v = {}", text));
        return to_value(*table.get("v"), parameter.name);
    } catch (const toml::parse_error&) {
        return std::string(text);  // the parameter then says what it takes
    }
}

}  // namespace

Look parse_look(std::string_view text, const std::filesystem::path& origin, const Catalog& catalog) {
    return LookReader(origin, catalog).read(text);
}

Effect parse_settings(std::string_view text, const std::filesystem::path& origin, Effect defaults) {
    TomlReader reader(origin);
    reader.read(text, "settings file", look_format, [&](const toml::table& root) {
        for (const auto& [key, node] : in_file_order(root)) {
            if (key != "format") reader.read_key(defaults, std::string(key), *node);
        }
    });
    return defaults;
}

void apply_setting(Look& look, std::string_view setting) {
    try {
        const std::size_t equals = setting.find('=');
        const std::size_t dot = setting.rfind('.', equals);
        if (equals == std::string_view::npos || dot == std::string_view::npos) fail("expected effect.key=value");
        const std::string_view label = setting.substr(0, dot);
        const std::string_view key = setting.substr(dot + 1, equals - dot - 1);
        const std::string_view text = setting.substr(equals + 1);
        if (label == "look" && std::ranges::count(look.effects, label, &Effect::label) == 0) {
            return set_look_key(look, look_key(key), setting_value(look_key(key), text));
        }

        Effect& effect = look.find(label);
        const Parameter& parameter = effect.type().parameter(key);
        Value value = parameter.checked(setting_value(parameter, text));
        if (parameter.type == ParameterType::File &&
            std::ranges::count(parameter.choices, std::get<std::string>(value)) == 0) {
            // A path typed in a shell is relative to the working folder, not to the look.
            value = std::filesystem::absolute(Look{}.resolve(std::get<std::string>(value))).string();
        }
        effect.set(parameter.name, value);
        look.require_file_of(effect, parameter.name);
    } catch (const Error& error) {
        fail("--set {}: {}", setting, error.what());
    }
}

std::string to_toml(const Look& look) {
    std::string text = fmt::format("format = {}\n", look_format);
    if (!look.description.empty()) text += fmt::format("description = {}\n", to_toml(Value(look.description)));
    if (look.srgb_numbers) text += "space = \"srgb\"  # effects work on sRGB-encoded numbers, as in ReShade\n";
    if (look.depth_optional) text += "depth = \"optional\"\n";
    if (look.opacity) text += fmt::format("opacity = {}\n", *look.opacity);
    if (look.resolution)
        text += fmt::format("resolution = [{}, {}]\n", look.resolution->width, look.resolution->height);
    if (look.smooth_upscale) text += "upscale = \"smooth\"\n";
    for (const Effect& effect : look.effects) text += '\n' + to_toml(effect);
    for (const KeyBinding& binding : look.keys) text += '\n' + to_toml(binding);
    return text;
}

std::string to_toml(const Effect& effect) {
    const EffectType& type = effect.type();
    std::string text = type.is_record ? fmt::format("[[{}]]\n", type.name)
                                      : fmt::format("[[effect]]\ntype = {}\n",
                                                    to_toml(Value(type.file.empty() ? type.name : type.file)));
    for (const Parameter* parameter : effect.type().all_parameters()) {
        if (!effect.is_set(parameter->name)) continue;
        text += fmt::format("{} = {}\n", parameter->name, to_toml(*parameter, effect.value(parameter->name)));
    }
    return text;
}

std::string to_toml(const KeyBinding& binding) {
    const std::string target = to_toml(Value(binding.target));
    return fmt::format("[[key]]\npress = {}\n", to_toml(Value(binding.press.text()))) +
           (binding.by ? fmt::format("step = {}\nby = {}\n", target, *binding.by)
                       : fmt::format("toggle = {}\n", target));
}

}  // namespace gloam
