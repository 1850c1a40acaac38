#include "look/toml_parser.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gloam {
namespace {

constexpr int max_key_parts = 16;

/// The last letter of the string or comment that starts at `start`.
std::size_t end_of_skipped(std::string_view text, std::size_t start) {
    if (text[start] == '#') return std::min(text.find('\n', start), text.size()) - 1;
    const bool is_long = text.substr(start).starts_with(std::string(3, text[start]));
    const std::string_view quote = text.substr(start, is_long ? 3 : 1);
    std::size_t at = start + quote.size();
    while (at < text.size() && !text.substr(at).starts_with(quote)) at += quote[0] == '"' && text[at] == '\\' ? 2 : 1;
    // A long string may end in quotes of its own.
    return is_long ? std::min(text.find_first_not_of(quote[0], at), text.size()) - 1 : at;
}

/// toml++ bounds the nesting of values but not of dotted keys, and would overflow the stack.
void require_short_keys(std::string_view text, std::string_view file) {
    int parts = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'' || letter == '#') at = end_of_skipped(text, at);
        if (letter == '\n' || letter == ',' || letter == '=') parts = 1;
        if (letter == '.' && ++parts > max_key_parts) {
            fail("{}:{}: a dotted key has at most {} parts", file, 1 + std::ranges::count(text.substr(0, at), '\n'),
                 max_key_parts);
        }
    }
}

/// What to do about the mistakes that come from Windows' habits.
std::string_view advice_for(std::string_view complaint) {
    if (complaint.contains("utf-8")) return "; save the file as UTF-8";
    if (complaint.contains("escape sequence") || complaint.contains("unicode scalar"))
        return "; write a path with /, or between single quotes";
    return complaint.contains("saw ','") ? "; write decimals with a point, and lists in brackets" : "";
}

}  // namespace

toml::table parse_toml(std::string_view text, std::string_view file) {
    require_short_keys(text, file);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        fail("{}:{}: {}{}", file, error.source().begin.line, error.description(), advice_for(error.description()));
    }
}

}  // namespace gloam
