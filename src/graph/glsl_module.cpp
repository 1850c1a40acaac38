#include "graph/glsl_module.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "graph/user_glsl.hpp"

namespace gloam {

std::span<const EmbeddedFile> graph_shaders();

namespace {

/// How many of `tokens` make up the declaration that they start with; 0 if it never ends.
std::size_t declaration_length(Tokens tokens) {
    if (const int directive = tokens[0].directive; directive != 0) {
        return std::ranges::find_if(tokens, [&](const Token& token) { return token.directive != directive; }) -
               tokens.begin();
    }
    int depth = 0;
    bool is_body = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].directive != 0) continue;
        if (tokens[i] == "{" && depth++ == 0) is_body = i > 0 && tokens[i - 1] == ")";
        if (tokens[i] == "}" && --depth == 0 && is_body) return i + 1;
        if (tokens[i] == ";" && depth == 0) return i + 1;
    }
    return 0;
}

void read_signature(Declaration& declaration, Tokens tokens) {
    if (tokens[0] == "#" && tokens.size() > 2 && tokens[1] == "define") declaration.name = tokens[2].text;
    if (tokens[0] == "struct") declaration.name = tokens[1].text;
    if (tokens[0] == "#" || tokens[0] == "struct" || tokens[0] == "precision") return;

    // The name is the last word of the type and name, either of which may have an array's size.
    std::vector<std::string_view> words;
    std::size_t mark = 0;
    for (int depth = 0; mark + 1 < tokens.size(); ++mark) {
        if (tokens[mark] == "[") ++depth;
        if (depth == 0 && !tokens[mark].is_name()) break;
        if (depth == 0) words.push_back(tokens[mark].text);
        if (tokens[mark] == "]") --depth;
    }
    if (words.size() < 2) return;
    declaration.name = words.back();
    declaration.is_function = tokens[mark] == "(";
    if (!declaration.is_function) return;
    declaration.return_type = tokens[mark - 2].text;
    for (std::size_t i = mark + 1; i + 1 < tokens.size() && tokens[i] != ")"; ++i) {
        if (tokens[i] != "void" && (tokens[i + 1] == "," || tokens[i + 1] == ")"))
            declaration.arguments.push_back(tokens[i].text);
    }
}

std::vector<NameUse> name_uses(Tokens tokens) {
    std::vector<NameUse> uses;
    bool in_struct = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        in_struct = tokens[i] == "struct" || (in_struct && tokens[i] != "}");
        const std::string_view previous = i > 0 ? tokens[i - 1].text : "";
        if (!tokens[i].is_name() || previous == "." || previous == "#") continue;
        const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
        const bool starts_member = previous == "{" || previous == ";";
        if (in_struct && !starts_member && (next == ";" || next == "," || next == "[")) continue;
        const bool has_member =
            (tokens[i] == "params" || tokens[i] == "options") && next == "." && i + 2 < tokens.size();
        // A macro may stand for a function's bare name.
        uses.push_back({tokens[i].text, has_member ? tokens[i + 2].text : "", next == "(" || tokens[i].directive != 0});
    }
    return uses;
}

}  // namespace

std::string Declaration::rewritten(const std::function<std::optional<std::string>(const NameUse&)>& replacement) const {
    std::string result;
    std::size_t copied = 0;
    for (const NameUse& use : uses) {
        const auto replaced = replacement(use);
        if (!replaced) continue;
        result.append(text, copied, use.name.data() - text.data() - copied).append(*replaced);
        const std::string_view last = use.member.empty() ? use.name : use.member;
        copied = last.data() - text.data() + last.size();
    }
    return result.append(text, copied);
}

GlslModule::GlslModule(EmbeddedFile file, std::shared_ptr<const void> user_text)
    : file_(file), user_text_(std::move(user_text)) {
    const auto add_name = [&](std::string_view name) { declarations_.push_back({name, name.substr(0, 0), 1}); };
    const std::vector<Token> all = tokenize(file);
    if (is_users()) {
        check_user_tokens(file.name, all);
        // So that a local variable cannot hide the uniforms.
        add_name("u");
        add_name("u_given");
    }
    for (Tokens rest = all; !rest.empty();) {
        const std::size_t length = declaration_length(rest);
        if (length == 0) fail("{}:{}: this declaration has no end", file.name, rest[0].line);
        const Tokens tokens = rest.first(length);
        rest = rest.subspan(length);
        if (tokens[0] == ";") continue;  // habitual after a function, and an error before GLSL 4.60

        Declaration& declaration = declarations_.emplace_back();
        const std::string_view last = tokens.back().text;
        declaration.text = file.text.substr(0, last.data() - file.text.data() + last.size());
        declaration.text.remove_prefix(tokens.front().text.data() - file.text.data());
        declaration.line = tokens.front().line;
        declaration.token_count = static_cast<int>(length);
        declaration.uses = name_uses(tokens);
        read_signature(declaration, tokens);
        if (!is_users()) continue;
        check_user_declaration(file.name, declaration, tokens);
        std::ranges::for_each(further_names(tokens), add_name);
    }
}

const Declaration& GlslModule::function(std::string_view name) const {
    for (const Declaration& declaration : declarations_) {
        if (declaration.is_function && declaration.name == name) return declaration;
    }
    fail("{}: there is no function '{}'", file_.name, name);
}

std::string GlslModule::with_place(const Declaration& declaration, std::string_view text) const {
    return fmt::format("#line {} \"{}\"\n{}\n", declaration.line, file_.name, text);
}

std::vector<const Declaration*> GlslModule::reachable(std::vector<NameUse> roots,
                                                      const std::function<NameUse(const NameUse&)>& resolve) const {
    std::vector<const Declaration*> found;
    const auto take = [&](const Declaration& declaration) {
        found.push_back(&declaration);
        roots.insert(roots.end(), declaration.uses.begin(), declaration.uses.end());
    };
    if (is_users()) std::ranges::for_each(declarations_, take);
    while (!roots.empty()) {
        const NameUse use = resolve ? resolve(roots.back()) : roots.back();
        roots.pop_back();
        if (is_users()) continue;
        for (const Declaration& declaration : declarations_) {
            // A local variable may share a function's name without needing the function.
            if (declaration.name != use.name || (declaration.is_function && !use.is_call)) continue;
            if (std::ranges::find(found, &declaration) == found.end()) take(declaration);
        }
    }
    std::ranges::sort(found);
    return found;
}

EmbeddedFile graph_shader(std::string_view name) {
    return find_embedded(graph_shaders(), name);
}

}  // namespace gloam
