#include "graph/user_glsl.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gloam {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Why a user's file cannot hold this token; empty if it can. `directive` is the word after the # of its line.
std::string objection(const Token& token, std::string_view directive) {
    const std::string_view word = token.text;
    if (static_cast<unsigned char>(word[0]) > '~' || word[0] < ' ' || word == "\"" || word == "\\")
        return "this line has a character that GLSL allows only in comments";
    if (word.starts_with("gl_") || is_one_of(word, {"barrier", "discard", "dFdx", "dFdy", "fwidth", "store_pixel"}))
        return fmt::format("an effect cannot use '{}'; it gets its place from the argument 'Pixel pixel'", word);
    if (is_one_of(directive, {"if", "elif", "ifdef", "ifndef"}) && is_one_of(word, {"params", "options"}))
        return fmt::format("#{} cannot see {}; use a plain if, which costs nothing on options", directive, word);
    return "";
}

}  // namespace

void check_user_tokens(std::string_view file, Tokens tokens) {
    std::vector<int> open_conditions;
    std::string_view directive;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.directive == 0) directive = "";
        if (token == "#") {
            if (i > 0 && (tokens[i - 1].directive == token.directive || tokens[i - 1].line == token.line))
                fail("{}:{}: # must start its line; an effect cannot paste tokens with ##", file, token.line);
            directive = i + 1 < tokens.size() && tokens[i + 1].directive == token.directive ? tokens[i + 1].text : "";
            if (is_one_of(directive, {"if", "ifdef", "ifndef"})) {
                open_conditions.push_back(token.line);
            } else if (is_one_of(directive, {"elif", "else", "endif"})) {
                if (open_conditions.empty()) fail("{}:{}: this #{} has no #if", file, token.line, directive);
                if (directive == "endif") open_conditions.pop_back();
            } else if (!is_one_of(directive, {"define", "undef", "error"})) {
                fail("{}:{}: an effect cannot have #{}; it becomes part of a GLSL 4.50 shader that gloam writes", file,
                     token.line, directive);
            }
        }
        if (const std::string reason = objection(token, directive); !reason.empty())
            fail("{}:{}: {}", file, token.line, reason);
    }
    if (!open_conditions.empty()) fail("{}:{}: this #if has no #endif", file, open_conditions.back());
}

void check_user_declaration(std::string_view file, const Declaration& declaration, Tokens tokens) {
    const auto refuse = [&](std::string_view reason) { fail("{}:{}: {}", file, declaration.line, reason); };
    const std::string_view first = tokens[0].text;
    if (is_one_of(declaration.name, {"evaluate", "here", "params", "options", "frame", "Pixel"}))
        refuse(fmt::format("gloam uses the name '{}'; choose another", declaration.name));
    if (is_one_of(first, {"#", "precision"}) || declaration.is_function) return;
    if (is_one_of(first, {"uniform", "layout", "in", "out", "varying", "buffer", "shared"}))
        refuse(fmt::format("an effect cannot declare '{}'; its inputs are arguments, and the header's params", first));
    if (tokens.back() == "}") refuse("this declaration lacks its ';'");
    // A thread computes several pixels, and a variable would carry its value from one to the next.
    const bool is_bare_struct = first == "struct" && tokens[tokens.size() - 2] == "}";
    if (first != "const" && !is_bare_struct)
        refuse("outside functions there can be only functions, structs and 'const' values");
}

std::vector<std::string_view> further_names(Tokens tokens) {
    std::vector<std::string_view> names;
    int depth = 0;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (tokens[i - 1] == "#" && tokens[i] == "define") names.push_back(tokens[i + 1].text);
        if (tokens[i].directive != 0) continue;
        if (is_one_of(tokens[i].text, {"(", "[", "{"})) ++depth;
        if (is_one_of(tokens[i].text, {")", "]", "}"})) --depth;
        if (depth == 0 && tokens[i] == ",") names.push_back(tokens[i + 1].text);
    }
    return names;
}

}  // namespace gloam
