#include "graph/glsl_module.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"

namespace gloam {

std::span<const EmbeddedFile> graph_shaders();

namespace {

struct Token {
    std::string_view text;
    int line = 0;

    bool is_name() const { return std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_'; }
    bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::span<const Token>;

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Words, numbers and single marks; comments and spaces are dropped.
std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    int line = 1;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("//")) {
            length = std::min(text.find('\n'), text.size());
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size() - 2) + 2;
        } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
            const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
            while (is_word_letter(text[0]) && length < text.size() &&
                   (is_word_letter(text[length]) || (is_number && text[length] == '.'))) {
                ++length;
            }
            tokens.push_back({text.substr(0, length), line});
        }
        line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n'));
        text.remove_prefix(length);
    }
    return tokens;
}

/// How many of `tokens` make up the declaration that they start with; 0 if it never ends.
std::size_t declaration_length(Tokens tokens) {
    if (tokens[0] == "#") {
        return std::ranges::find_if(tokens, [&](const Token& token) { return token.line != tokens[0].line; }) -
               tokens.begin();
    }
    int depth = 0;
    bool is_body = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] == "{" && depth++ == 0) is_body = i > 0 && tokens[i - 1] == ")";
        if (tokens[i] == "}" && --depth == 0 && is_body) return i + 1;
        if (tokens[i] == ";" && depth == 0) return i + 1;
    }
    return 0;
}

void read_signature(Declaration& declaration, Tokens tokens) {
    if (tokens[0] == "#" || tokens[0] == "struct") {
        declaration.name = tokens[std::min<std::size_t>(tokens[0] == "#" ? 2 : 1, tokens.size() - 1)].text;
        return;
    }
    std::size_t mark = 0;
    while (tokens[mark].is_name()) ++mark;
    if (mark < 2) return;
    declaration.name = tokens[mark - 1].text;
    declaration.is_function = tokens[mark] == "(";
    if (!declaration.is_function) return;
    declaration.return_type = tokens[mark - 2].text;
    for (std::size_t i = mark + 1; i + 1 < tokens.size() && tokens[i] != ")"; ++i) {
        if (tokens[i + 1] == "," || tokens[i + 1] == ")") declaration.arguments.push_back(tokens[i].text);
    }
}

std::vector<NameUse> name_uses(Tokens tokens) {
    std::vector<NameUse> uses;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens[i].is_name() || (i > 0 && tokens[i - 1] == ".")) continue;
        const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
        const bool names_member = tokens[0] == "struct" && (next == ";" || next == "," || next == "[");
        if (names_member) continue;
        const bool has_member =
            (tokens[i] == "params" || tokens[i] == "options") && next == "." && i + 2 < tokens.size();
        uses.push_back({tokens[i].text, has_member ? tokens[i + 2].text : "", next == "("});
    }
    return uses;
}

}  // namespace

std::string Declaration::rewritten(const std::function<std::optional<std::string>(const NameUse&)>& replacement) const {
    std::string result;
    const char* copied = text.data();
    for (const NameUse& use : uses) {
        const auto replaced = replacement(use);
        if (!replaced) continue;
        result.append(copied, use.name.data()).append(*replaced);
        const std::string_view last = use.member.empty() ? use.name : use.member;
        copied = last.data() + last.size();
    }
    return result.append(copied, text.data() + text.size());
}

GlslModule::GlslModule(EmbeddedFile file) : file_(file) {
    const std::vector<Token> all = tokenize(file.text);
    for (Tokens rest = all; !rest.empty();) {
        const std::size_t length = declaration_length(rest);
        if (length == 0) fail("{}:{}: this declaration has no end", file.name, rest[0].line);
        const Tokens tokens = rest.first(length);
        rest = rest.subspan(length);

        Declaration& declaration = declarations_.emplace_back();
        declaration.text = {tokens.front().text.data(), tokens.back().text.data() + tokens.back().text.size()};
        declaration.line = tokens.front().line;
        declaration.token_count = static_cast<int>(length);
        declaration.uses = name_uses(tokens);
        read_signature(declaration, tokens);
    }
}

const Declaration& GlslModule::function(std::string_view name) const {
    for (const Declaration& declaration : declarations_) {
        if (declaration.is_function && declaration.name == name) return declaration;
    }
    fail("{}: there is no function '{}'", file_.name, name);
}

std::vector<const Declaration*> GlslModule::reachable(std::vector<NameUse> roots,
                                                      const std::function<NameUse(const NameUse&)>& resolve) const {
    std::vector<const Declaration*> found;
    while (!roots.empty()) {
        const NameUse use = resolve ? resolve(roots.back()) : roots.back();
        roots.pop_back();
        for (const Declaration& declaration : declarations_) {
            // A local variable may share a function's name without needing the function.
            if (declaration.name != use.name || (declaration.is_function && !use.is_call)) continue;
            if (std::ranges::find(found, &declaration) != found.end()) continue;
            found.push_back(&declaration);
            roots.insert(roots.end(), declaration.uses.begin(), declaration.uses.end());
        }
    }
    std::ranges::sort(found);
    return found;
}

EmbeddedFile graph_shader(std::string_view name) {
    return find_embedded(graph_shaders(), name);
}

}  // namespace gloam
