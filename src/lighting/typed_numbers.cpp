#include "lighting/typed_numbers.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam {
namespace {

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text, 0, at).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::optional<float> plain_number(const std::string& typed) {
    const std::string text = replaced(replaced(typed, ",", "."), "\u2212", "-");
    const char* end = text.data() + text.size();
    float number = 0;
    const auto result = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

/// Whether `mark` could separate thousands in the whole part of `text`.
bool groups_thousands(const std::string& text, char mark) {
    const std::vector<std::string> groups = split(text, mark);
    const auto is_digits = [](std::string_view group) { return group.find_first_not_of("0123456789") == group.npos; };
    if (groups.size() < 2 || groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0') return false;
    return is_digits(groups[0]) && std::all_of(groups.begin() + 1, groups.end(), [&](const std::string& group) {
               return group.size() == 3 && is_digits(group);
           });
}

}  // namespace

float typed_number(const std::string& key, const std::string& text, bool comma_is_decimal) {
    std::string digits = replaced(replaced(text, "\u00a0", " "), "\u202f", " ");
    const std::size_t last_mark = digits.find_last_of(".,");
    for (const char mark : {' ', '\'', ',', '.'}) {
        const std::string whole = digits.substr(0, last_mark);
        if (groups_thousands(whole, mark) && last_mark != std::string::npos && digits[last_mark] == mark) {
            if (groups_thousands(digits, mark)) std::erase(digits, mark);
            break;
        }
        if (groups_thousands(whole, mark)) {
            std::erase(digits, mark);
            break;
        }
        if (groups_thousands(digits, mark) && (mark == ',' || comma_is_decimal)) {
            fail("'{}' is {}, which could be thousands or a fraction; write {} or {}0", key, text,
                 replaced(digits, {&mark, 1}, ""), digits);
        }
    }
    const std::optional<float> number = plain_number(digits);
    if (!number) fail("'{}' takes a number, not '{}'", key, text);
    return *number;
}

Numbers typed_triple(const std::string& key, const std::string& text) {
    std::string bare = text;
    std::erase_if(bare, [](char letter) { return std::string_view("[]()").contains(letter); });
    for (const char separator : {';', ',', ' '}) {
        std::vector<std::string> parts = split(bare, separator);
        if (separator == ' ') std::erase(parts, "");
        Numbers numbers;
        for (const std::string& part : parts) {
            if (const std::optional<float> number = plain_number(part)) numbers.push_back(*number);
        }
        if (parts.size() == 3 && numbers.size() == 3) return numbers;
    }
    fail("'{}' takes three numbers, as in 0,1.5,-2, not '{}'", key, text);
}

}  // namespace gloam
