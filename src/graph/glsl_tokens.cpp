#include "graph/glsl_tokens.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"

namespace gloam {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// A backslash continues even a comment on the next line.
std::size_t line_length(std::string_view text) {
    std::size_t end = text.find('\n');
    while (end != std::string_view::npos && text[end - 1] == '\\') end = text.find('\n', end + 1);
    return std::min(end, text.size());
}

std::size_t token_length(std::string_view text) {
    std::size_t length = 1;
    while (is_word_letter(text[0]) && length < text.size() &&
           (is_word_letter(text[length]) || (is_digit(text[0]) && text[length] == '.'))) {
        ++length;
    }
    return length;
}

}  // namespace

bool Token::is_name() const {
    return is_word_letter(text[0]) && !is_digit(text[0]);
}

std::vector<Token> tokenize(EmbeddedFile file) {
    std::vector<Token> tokens;
    int line = 1;
    int directive = 0;
    for (std::string_view text = file.text; !text.empty();) {
        std::size_t length = 1;
        if (text.starts_with("//")) {
            length = line_length(text);
        } else if (text.starts_with("/*")) {
            const std::size_t end = text.find("*/", 2);
            if (end == std::string_view::npos) fail("{}:{}: this comment has no end", file.name, line);
            length = end + 2;
        } else if (text.starts_with("\\\n")) {
            length = 2;
        } else if (text[0] == '\n') {
            directive = 0;
        } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
            if (text[0] == '#' && directive == 0) directive = line;
            length = token_length(text);
            tokens.push_back({text.substr(0, length), line, directive});
        }
        line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n'));
        text.remove_prefix(length);
    }
    return tokens;
}

}  // namespace gloam
