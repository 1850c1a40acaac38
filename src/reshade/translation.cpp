#include "reshade/translation.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam::reshade {
namespace {

template <class Number>
std::optional<Number> leading(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const bool ok = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
    return ok ? std::optional(number) : std::nullopt;
}

/// Whether the text is more than a number, apart from a comment.
bool has_more_than_number(std::string_view text) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789+-.eEf"), text.size());
    const std::size_t next = text.find_first_not_of(" \t", end);
    return next != std::string_view::npos && (next == end || !std::string_view(";#/").contains(text[next]));
}

/// Six digits are more than a slider sets, and keep converted numbers readable.
float rounded(float number) {
    return leading<float>(fmt::format("{:.6g}", number)).value_or(0.0f);
}

}  // namespace

std::string Source::spelled(std::string_view key) const {
    std::string text(key);
    if (const std::size_t mark = text.find('#'); mark != std::string::npos) text.replace(mark, 1, copy_number_);
    return text;
}

Numbers Source::numbers(std::string_view key, Numbers fallback) const {
    const auto* items = preset_.list(section_, spelled(key));
    if (items == nullptr) return fallback;
    Numbers result(fallback.size());
    const std::span line(items->data(), preset_.first_line_items(section_, spelled(key)));
    // More numbers are left from an older version of the effect, unless their commas could be decimal ones.
    if (line.size() > result.size() &&
        std::ranges::none_of(line, [](const auto& item) { return item.contains('.'); })) {
        fail("[{}] {} holds '{}', but takes {} number{}; write decimals with a point", section_, spelled(key),
             joined(line, ","), result.size(), result.size() == 1 ? "" : "s");
    }
    for (std::size_t i = 0; i < std::min(result.size(), items->size()); ++i) {
        const auto number = leading<float>((*items)[i]);
        if (!number || !std::isfinite(*number) || has_more_than_number((*items)[i]))
            fail("[{}] {} holds '{}', which is not a number", section_, spelled(key), (*items)[i]);
        result[i] = *number;
    }
    return result;
}

int Source::integer(std::string_view key, int fallback) const {
    const auto* items = preset_.list(section_, spelled(key));
    if (items == nullptr) return fallback;
    if (items->empty()) return 0;
    const auto number = leading<int>(items->front());
    if (!number) fail("[{}] {} holds '{}', which is not a whole number", section_, spelled(key), items->front());
    return *number;
}

std::string Source::choice(std::string_view key, int fallback, const std::vector<std::string>& names) const {
    const int index = integer(key, fallback);
    if (index < 0 || index >= std::ssize(names)) {
        fail("[{}] {} is {}, but must be from 0 to {}", section_, spelled(key), index, names.size() - 1);
    }
    return names[index];
}

int Source::defined(std::string_view name, int fallback) const {
    const auto text = preset_.definition(section_, name);
    if (!text) return fallback;
    const auto number = leading<int>(*text);
    if (!number) fail("{} is defined as '{}', which is not a whole number", name, *text);
    return *number;
}

std::string Source::defined_text(std::string_view name, std::string_view fallback) const {
    std::string text = preset_.definition(section_, name).value_or(std::string(fallback));
    std::erase(text, '"');
    return text;
}

Target& Target::add(std::string_view type) {
    import_.look.effects.emplace_back(catalog_.find(type));
    bounded_ = false;
    return *this;
}

Target& Target::set(std::string_view key, Value value) {
    Effect& effect = import_.look.effects.back();
    const Parameter& parameter = effect.type().parameter(key);
    const auto fit = [&](float& number) {
        const float limited = std::clamp(rounded(number), parameter.limit.low, parameter.limit.high);
        // Limits just above zero only keep divisions safe, and make no visible difference.
        if (std::abs(limited - number) > 0.011f && std::isfinite(number) && limited != rounded(number)) {
            note(fmt::format("{}.{} would be {}, and is limited to {}", effect.label(), key, number, limited));
        }
        number = limited;
    };
    if (auto* number = std::get_if<float>(&value)) fit(*number);
    if (auto* numbers = std::get_if<Numbers>(&value)) std::ranges::for_each(*numbers, fit);
    if (auto* rows = std::get_if<Rows>(&value)) {
        for (Numbers& row : *rows) std::ranges::for_each(row, fit);
    }
    if (!parameter.has_default() || parameter.checked(value) != parameter.default_value) effect.set(key, value);
    return *this;
}

Target& Target::set_texture(std::string_view key, const std::string& file, const std::string& substitute) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(import_.look.resolve(file), ignored)) return set(key, Value(file));
    const std::vector<std::string>& own = import_.look.effects.back().type().parameter(key).choices;
    const std::string stem = std::filesystem::path(file).stem().string();
    if (std::ranges::count(own, stem) > 0) return set(key, Value(stem));
    note(fmt::format("the texture {} is not beside the preset, so gloam's \"{}\" stands in", file, substitute));
    return set(key, Value(substitute));
}

Target& Target::bounded(bool is_bounded) {
    bounded_ = is_bounded;
    return *this;
}

Target& Target::clamp() {
    return bounded_ ? *this : add("clamp").bounded();
}

void Target::set_look_opacity(float opacity) {
    if (opacity < 1) import_.look.opacity = std::max(rounded(opacity), 0.0f);
}

float stops(float factor) {
    return std::log2(std::max(factor, 0.0f));
}

Numbers scaled(Numbers numbers, float factor) {
    for (float& number : numbers) number *= factor;
    return numbers;
}

}  // namespace gloam::reshade
