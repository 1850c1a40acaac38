#include "look/effect_header.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "look/toml_parser.hpp"

namespace gloam {
namespace {

constexpr std::size_t max_parameters = 64;
constexpr Range any_number{-1e9f, 1e9f};

/// Names from the header become names in the shader, so nothing else may pass.
void require_identifier(std::string_view name) {
    const bool fits = !name.empty() && name.size() <= 64 && name[0] >= 'a' && name[0] <= 'z' &&
                      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos &&
                      !name.contains("__");
    if (!fits) fail("{} cannot be a name; use a to z, then also digits and single _", to_toml(std::string(name)));
}

/// The header's TOML, on the lines that it has in the file.
std::string header_text(std::string_view glsl, std::string_view file) {
    for (std::size_t open = glsl.find("/*"); open != std::string_view::npos; open = glsl.find("/*", open + 2)) {
        const std::size_t word = std::min(glsl.find_first_not_of(" \t", open + 2), glsl.size());
        const std::size_t end = std::min(glsl.find_first_of(" \t\n", word), glsl.size());
        if (glsl.substr(word, end - word) != "gloam") continue;
        const std::size_t close = glsl.find("*/", end);
        if (close == std::string_view::npos) fail("{}:1: the header has no closing */", file);
        return std::string(std::ranges::count(glsl.substr(0, end), '\n'), '\n').append(glsl.substr(end, close - end));
    }
    fail("{}:1: an effect starts with a header, as in /* gloam stage = \"color\" */", file);
}

class HeaderReader {
public:
    EffectHeader read(std::string_view glsl, std::string_view file) {
        const toml::table root = parse_toml(header_text(glsl, file), file);
        try {
            return read_root(root);
        } catch (const Error& error) {
            fail("{}:{}: {}", file, line_, error.what());
        }
    }

private:
    void move_to(const toml::node& node) { line_ = node.source().begin.line; }

    void require_known_keys(const toml::table& table, std::string_view what, const std::vector<std::string>& names) {
        for (const auto& [key, node] : in_file_order(table)) {
            move_to(*node);
            if (std::ranges::count(names, key) == 0)
                fail("{} has no key '{}'{}", what, key, suggestion_or_list(key, names));
        }
    }

    /// The table's value for the key that `key` describes, or else that key's default.
    template <class Type>
    Type get(const toml::table& table, const Parameter& key) {
        const toml::node* node = table.get(key.name);
        move_to(node != nullptr ? *node : table);
        if (node == nullptr && !key.has_default()) fail("'{}' is missing", key.name);
        return std::get<Type>(node != nullptr ? key.checked(to_value(*node, key.name)) : key.default_value.value());
    }

    std::string text(const toml::table& table, const std::string& key) {
        return get<std::string>(table, {key, ParameterType::Text, "", std::string()});
    }

    std::size_t choice(const toml::table& table, const Parameter& key) {
        return std::ranges::find(key.choices, get<std::string>(table, key)) - key.choices.begin();
    }

    Range range(const toml::table& table, std::string_view key, Range otherwise) {
        const auto ends =
            get<Numbers>(table, parameter::interval(key, {otherwise.low, otherwise.high}, "", {}, any_number, ""));
        return {ends[0], ends[1]};
    }

    EffectHeader read_root(const toml::table& root) {
        require_known_keys(
            root, "the header",
            {"purpose", "stage", "radius", "signal", "depth", "normals", "albedo", "volumetric", "params"});
        EffectHeader header;
        header.type.purpose = text(root, "purpose");
        header.stage = UserStage(
            choice(root, parameter::choice("stage", {"color", "pixel", "warp", "window", "surface"}, "").optional()));
        header.radius = static_cast<int>(get<float>(root, parameter::integer("radius", 1, "px", {}, {1, 16}, "")));
        if (root.contains("radius") && header.stage != UserStage::Window) fail("'radius' needs stage = \"window\"");

        const std::array<std::optional<Signal>, 5> signals = {Signal::Exposed, Signal::Luminance, Signal::DisplayLinear,
                                                              Signal::Encoded, std::nullopt};
        std::vector<std::string> names;
        names.reserve(signals.size());
        for (const auto& signal : signals) names.emplace_back(signal ? signal_name(*signal) : "any");
        header.type.signal = signals.at(choice(root, parameter::choice("signal", names, "")));

        if (get<bool>(root, parameter::flag("depth", false, ""))) {
            if (header.stage == UserStage::Color) fail("a color stage sees no depth; use stage = \"pixel\"");
            header.type.depth = DepthUse::Always;
        }
        for (const Layer layer : all_layers) {
            if (!get<bool>(root, parameter::flag(layer_name(layer), false, ""))) continue;
            if (header.stage == UserStage::Color) fail("a color stage sees only the colour; use stage = \"pixel\"");
            header.layers.push_back(layer);
            header.type.depth = std::max(header.type.depth, DepthUse::Sometimes);
        }
        if (const toml::node* params = root.get("params")) {
            for (const auto& [name, node] : in_file_order(table_of(*params))) {
                move_to(*node);
                if (header.type.parameters.size() == max_parameters)
                    fail("an effect has at most {} params", max_parameters);
                header.type.parameters.push_back(read_parameter(name, table_of(*node)));
            }
        }
        return header;
    }

    const toml::table& table_of(const toml::node& node) {
        move_to(node);
        if (!node.is_table()) fail("declare each parameter as in params.amount = {{ default = 0.5, range = [0, 1] }}");
        return *node.as_table();
    }

    Parameter read_parameter(std::string_view name, const toml::table& table) {
        require_identifier(name);
        if (name == "type" || std::ranges::count(common_parameters(), name, &Parameter::name) > 0)
            fail("every effect has the key '{}' already; choose another name", name);
        require_known_keys(table, "a parameter", {"type", "default", "range", "limit", "unit", "choices", "help"});

        Parameter result{.name = std::string(name),
                         .type = type_of(table),
                         .help = text(table, "help"),
                         .unit = text(table, "unit")};
        const bool is_choice = result.type == ParameterType::Choice;
        if (is_choice != table.contains("choices")) fail("'choices' and type = \"choice\" go together");
        if (is_choice) {
            result.choices = choices_of(*table.get("choices"));
            result.default_value = result.choices.front();
        }
        if (!is_choice && result.type != ParameterType::Flag) {
            result.limit = range(table, "limit", result.type == ParameterType::Color ? Range{0, 100} : any_number);
            result.slider = range(table, "range", table.contains("limit") ? result.limit : Range{0, 1});
            if (result.slider.low < result.limit.low || result.slider.high > result.limit.high)
                fail("'range' must lie within the limit, {} to {}", result.limit.low, result.limit.high);
        } else if (table.contains("range") || table.contains("limit")) {
            fail("a {} has no range or limit", type_name(result.type));
        }

        const toml::node* value = table.get("default");
        move_to(value != nullptr ? *value : table);
        if (value != nullptr) result.default_value = result.checked(to_value(*value, "default"));
        if (!result.default_value) fail("'{}' needs a 'default'", name);
        return result;
    }

    /// Without `type`, the default's shape says it. A whole number is still a number, as `default = 1` usually means.
    ParameterType type_of(const toml::table& table) {
        using enum ParameterType;
        if (table.contains("type")) {
            constexpr std::array types = {Number, Integer, Flag, Pair, Interval, Color, Channels, Choice};
            std::vector<std::string> names;
            names.reserve(types.size());
            for (const ParameterType type : types) names.emplace_back(type_name(type));
            return types.at(choice(table, parameter::choice("type", names, "")));
        }
        if (table.contains("choices")) return Choice;
        if (const toml::array* list = table["default"].as_array()) return list->size() == 2 ? Pair : Color;
        return table["default"].is_boolean() ? Flag : Number;
    }

    std::vector<std::string> choices_of(const toml::node& node) {
        move_to(node);
        const toml::array* list = node.as_array();
        if (list == nullptr || list->empty() || !list->is_homogeneous(toml::node_type::string))
            fail(R"('choices' takes names in quotes, as in ["round", "square"])");
        std::vector<std::string> choices;
        for (const toml::node& element : *list) require_identifier(choices.emplace_back(element.as_string()->get()));
        return choices;
    }

    unsigned line_ = 1;
};

}  // namespace

EffectHeader parse_effect_header(std::string_view glsl, std::string_view file) {
    return HeaderReader().read(glsl, file);
}

}  // namespace gloam
