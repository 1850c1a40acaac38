#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace gloam {

using Numbers = std::vector<float>;
using Rows = std::vector<Numbers>;
using Value = std::variant<bool, float, std::string, Numbers, Rows>;

struct Range {
    float low = 0;
    float high = 0;
};

enum class ParameterType {
    Flag,
    Integer,
    Number,
    Pair,      ///< two numbers
    Interval,  ///< two numbers, the lower first
    Vector,    ///< x, y and z
    Channels,  ///< one number, or one each for red, green and blue
    Color,     ///< as Channels; editors show a colour picker
    Colors,    ///< rows of red, green and blue
    Points,    ///< rows of two or three numbers
    Choice,
    Text,
    Key,   ///< a KeyChord's text
    File,  ///< a path relative to the look, or one of `choices`
};

/// One key of an effect. Validation, help, controls and shader bindings all come from it.
struct Parameter {
    std::string name;
    ParameterType type = ParameterType::Number;
    std::string help;
    std::optional<Value> default_value;
    std::string unit;
    Range slider;  ///< what an editor offers
    Range limit;   ///< what is an error to exceed
    std::vector<std::string> choices;
    bool is_optional = false;  ///< it does nothing until it is set; the default is only where an editor starts

    /// `value` in the form that effects read (Channels always have three numbers). Throws if it does not fit.
    Value checked(Value value) const;
    /// The same parameter, made optional.
    Parameter optional() const;
    /// Whether leaving the key out is the same as setting it to `default_value`.
    bool has_default() const { return default_value && !is_optional; }
};

inline constexpr int max_points = 64;
inline constexpr int max_colors = 64;

std::string_view type_name(ParameterType type);

/// The value as TOML spells it.
std::string to_toml(const Value& value);

/// As to_toml, with three equal channels written as one number.
std::string to_toml(const Parameter& parameter, const Value& value);

namespace parameter {

using Name = std::string_view;
using Help = std::string_view;
using Unit = std::string_view;

Parameter flag(Name name, bool value, Help help);
Parameter integer(Name name, int value, Unit unit, Range slider, Range limit, Help help);
Parameter number(Name name, float value, Unit unit, Range slider, Range limit, Help help);
Parameter fraction(Name name, float value, Help help);
Parameter pair(Name name, glm::vec2 value, Unit unit, Range slider, Range limit, Help help);
Parameter interval(Name name, glm::vec2 value, Unit unit, Range slider, Range limit, Help help);
Parameter vector(Name name, glm::vec3 value, Unit unit, Range slider, Range limit, Help help);
/// It has no default.
Parameter text(Name name, Help help);
Parameter channels(Name name, float value, Range slider, Range limit, Help help);
Parameter color(Name name, glm::vec3 value, Help help);
Parameter colors(Name name, Help help);
/// The first choice is the default.
Parameter choice(Name name, std::vector<std::string> choices, Help help);
Parameter file(Name name, std::vector<std::string> built_in, Help help);

}  // namespace parameter
}  // namespace gloam
