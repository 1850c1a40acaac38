#include "look/parameter.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "look/key_chord.hpp"

namespace gloam {
namespace {

std::string expectation(const Parameter& parameter) {
    switch (parameter.type) {
        case ParameterType::Flag: return "true or false";
        case ParameterType::Integer: return "a whole number";
        case ParameterType::Number: return "a number";
        case ParameterType::Pair: return "two numbers, as in [0.5, 0.5]";
        case ParameterType::Interval: return "two numbers, the lower first, as in [0, 10]";
        case ParameterType::Vector: return "three numbers, as in [0, 1.5, -2]";
        case ParameterType::Channels:
        case ParameterType::Color: return "one number, or three as in [1, 0.5, 0.2]";
        case ParameterType::Colors: return fmt::format("1 to {} colours, as in [[0, 0, 0], [1, 0.5, 0.2]]", max_colors);
        case ParameterType::Points: return fmt::format("3 to {} points, as in [[0, 0], [1, 0], [0, 1]]", max_points);
        case ParameterType::Choice: return "one of \"" + joined(parameter.choices, "\", \"") + '"';
        case ParameterType::Text:
        case ParameterType::Key:
        case ParameterType::File: return "text in quotes";
    }
    return "";
}

bool is_polygon(const Rows& rows) {
    if (rows.size() < 3 || rows.size() > max_points) return false;
    const std::size_t dimensions = rows.front().size();
    return (dimensions == 2 || dimensions == 3) &&
           std::ranges::all_of(rows, [&](const Numbers& row) { return row.size() == dimensions; });
}

bool is_palette(const Rows& rows) {
    return !rows.empty() && rows.size() <= max_colors &&
           std::ranges::all_of(rows, [](const Numbers& row) { return row.size() == 3; });
}

bool has_shape(ParameterType type, const Value& value) {
    const auto* number = std::get_if<float>(&value);
    const auto* numbers = std::get_if<Numbers>(&value);
    const std::size_t count = numbers != nullptr ? numbers->size() : 0;
    switch (type) {
        case ParameterType::Flag: return std::holds_alternative<bool>(value);
        case ParameterType::Integer: return number != nullptr && *number == std::round(*number);
        case ParameterType::Number: return number != nullptr;
        case ParameterType::Pair: return count == 2;
        case ParameterType::Interval: return count == 2 && numbers->front() <= numbers->back();
        case ParameterType::Vector: return count == 3;
        case ParameterType::Channels:
        case ParameterType::Color: return number != nullptr || count == 3;
        case ParameterType::Colors: return std::holds_alternative<Rows>(value) && is_palette(std::get<Rows>(value));
        case ParameterType::Points: return std::holds_alternative<Rows>(value) && is_polygon(std::get<Rows>(value));
        case ParameterType::Choice:
        case ParameterType::Text:
        case ParameterType::Key:
        case ParameterType::File: return std::holds_alternative<std::string>(value);
    }
    return false;
}

Numbers flattened(const Value& value) {
    if (const auto* number = std::get_if<float>(&value)) return {*number};
    if (const auto* numbers = std::get_if<Numbers>(&value)) return *numbers;
    Numbers all;
    if (const auto* rows = std::get_if<Rows>(&value)) {
        for (const Numbers& row : *rows) all.insert(all.end(), row.begin(), row.end());
    }
    return all;
}

bool is_per_channel(ParameterType type) {
    return type == ParameterType::Channels || type == ParameterType::Color;
}

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
            result += fmt::format("\\u{:04x}", static_cast<int>(letter));
            continue;
        }
        if (letter == '"' || letter == '\\') result += '\\';
        result += letter;
    }
    return result + '"';
}

template <class List>
std::string bracketed(const List& list) {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const auto& item : list) items.push_back(to_toml(item));
    return '[' + joined(items, ", ") + ']';
}

Parameter numeric(ParameterType type, parameter::Name name, Value value, parameter::Unit unit, Range slider,
                  Range limit, parameter::Help help) {
    return {std::string(name), type, std::string(help), std::move(value), std::string(unit), slider, limit};
}

}  // namespace

Value Parameter::checked(Value value) const {
    if (!has_shape(type, value)) fail("'{}' takes {}, not {}", name, expectation(*this), to_toml(value));
    for (const float number : flattened(value)) {
        if (std::isnan(number) || number < limit.low || number > limit.high) {
            fail("'{}' is {}, but must be from {} to {}{}{}", name, number, limit.low, limit.high,
                 unit.empty() ? "" : " ", unit);
        }
    }
    if (type == ParameterType::Choice) {
        const auto& text = std::get<std::string>(value);
        if (std::ranges::find(choices, text) == choices.end()) {
            fail("'{}' cannot be {}{}", name, in_quotes(text), suggestion_or_list(text, choices));
        }
    }
    if (type == ParameterType::Key) return KeyChord::parse(std::get<std::string>(value)).text();
    if (is_per_channel(type) && std::holds_alternative<float>(value)) return Numbers(3, std::get<float>(value));
    return value;
}

Parameter Parameter::optional() const {
    Parameter result = *this;
    result.is_optional = true;
    return result;
}

std::string_view type_name(ParameterType type) {
    switch (type) {
        case ParameterType::Flag: return "flag";
        case ParameterType::Integer: return "integer";
        case ParameterType::Number: return "number";
        case ParameterType::Pair: return "pair";
        case ParameterType::Interval: return "interval";
        case ParameterType::Vector: return "vector";
        case ParameterType::Channels: return "channels";
        case ParameterType::Color: return "color";
        case ParameterType::Colors: return "colors";
        case ParameterType::Points: return "points";
        case ParameterType::Choice: return "choice";
        case ParameterType::Text: return "text";
        case ParameterType::Key: return "key";
        case ParameterType::File: return "file";
    }
    return "";
}

std::string to_toml(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<float>(&value)) return fmt::format("{}", *number);
    if (const auto* text = std::get_if<std::string>(&value)) return in_quotes(*text);
    if (const auto* numbers = std::get_if<Numbers>(&value)) return bracketed(*numbers);
    return bracketed(std::get<Rows>(value));
}

std::string to_toml(const Parameter& parameter, const Value& value) {
    if (parameter.type == ParameterType::Channels) {
        const auto& numbers = std::get<Numbers>(value);
        if (numbers[0] == numbers[1] && numbers[1] == numbers[2]) return to_toml(numbers[0]);
    }
    return to_toml(value);
}

namespace parameter {

Parameter flag(Name name, bool value, Help help) {
    return {std::string(name), ParameterType::Flag, std::string(help), value};
}

Parameter integer(Name name, int value, Unit unit, Range slider, Range limit, Help help) {
    return numeric(ParameterType::Integer, name, static_cast<float>(value), unit, slider, limit, help);
}

Parameter number(Name name, float value, Unit unit, Range slider, Range limit, Help help) {
    return numeric(ParameterType::Number, name, value, unit, slider, limit, help);
}

Parameter fraction(Name name, float value, Help help) {
    return number(name, value, "", {0, 1}, {0, 1}, help);
}

Parameter pair(Name name, glm::vec2 value, Unit unit, Range slider, Range limit, Help help) {
    return numeric(ParameterType::Pair, name, Numbers{value.x, value.y}, unit, slider, limit, help);
}

Parameter interval(Name name, glm::vec2 value, Unit unit, Range slider, Range limit, Help help) {
    return numeric(ParameterType::Interval, name, Numbers{value.x, value.y}, unit, slider, limit, help);
}

Parameter vector(Name name, glm::vec3 value, Unit unit, Range slider, Range limit, Help help) {
    return numeric(ParameterType::Vector, name, Numbers{value.x, value.y, value.z}, unit, slider, limit, help);
}

Parameter text(Name name, Help help) {
    return {std::string(name), ParameterType::Text, std::string(help)};
}

Parameter channels(Name name, float value, Range slider, Range limit, Help help) {
    return numeric(ParameterType::Channels, name, Numbers(3, value), "", slider, limit, help);
}

Parameter color(Name name, glm::vec3 value, Help help) {
    return numeric(ParameterType::Color, name, Numbers{value.r, value.g, value.b}, "", {0, 1}, {0, 100}, help);
}

Parameter colors(Name name, Help help) {
    return {std::string(name), ParameterType::Colors, std::string(help), {}, "", {0, 1}, {0, 100}};
}

Parameter choice(Name name, std::vector<std::string> choices, Help help) {
    Parameter result{std::string(name), ParameterType::Choice, std::string(help), choices.front()};
    result.choices = std::move(choices);
    return result;
}

Parameter file(Name name, std::vector<std::string> built_in, Help help) {
    return {std::string(name), ParameterType::File, std::string(help), {}, "", {}, {}, std::move(built_in)};
}

}  // namespace parameter
}  // namespace gloam
