#include "graph/loop_rotation.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "graph/glsl_tokens.hpp"

namespace gloam {
namespace {

/// From the bracket that `tokens` start with to the one that closes it; empty if there is none.
Tokens bracketed(Tokens tokens, std::string_view open, std::string_view close) {
    if (tokens.empty() || tokens.front() != open) return {};
    int depth = 0;
    const auto last = std::ranges::find_if(tokens, [&](const Token& token) {
        depth += static_cast<int>(token == open) - static_cast<int>(token == close);
        return depth == 0;
    });
    return last == tokens.end() ? Tokens() : Tokens(tokens.begin(), last + 1);
}

std::string_view text_of(Tokens tokens) {
    return tokens.empty() ? std::string_view()
                          : std::string_view(tokens.front().text.begin(), tokens.back().text.end());
}

struct ForLoop {
    Tokens head;  ///< from the keyword to the closing parenthesis
    Tokens start;
    Tokens condition;
    Tokens step;
    Tokens body;
};

std::optional<ForLoop> rotatable_loop(Tokens from_keyword) {
    const Tokens clauses = bracketed(from_keyword.subspan(1), "(", ")");
    const Tokens head = from_keyword.first(1 + clauses.size());
    const Tokens body = bracketed(from_keyword.subspan(head.size()), "{", "}");
    if (body.empty() || std::ranges::count(clauses, ";", &Token::text) != 2 || head.back().line != head.front().line ||
        std::ranges::any_of(from_keyword.first(head.size() + body.size()), &Token::directive)) {
        return std::nullopt;
    }
    const auto first = std::ranges::find(clauses, ";", &Token::text);
    const auto second = std::ranges::find(first + 1, clauses.end(), ";", &Token::text);
    const Tokens condition(first + 1, second);
    const bool declares = condition.size() > 1 && condition[0].is_name() && condition[1].is_name();
    if (condition.empty() || declares) return std::nullopt;
    return ForLoop{head, {clauses.begin() + 1, first}, condition, {second + 1, clauses.end() - 1}, body};
}

}  // namespace

std::string with_loops_for(const DeviceProfile& device, const std::string& glsl) {
    if (!device.is_processor) return glsl;
    const std::vector<Token> tokens = tokenize({"shader", glsl});
    std::map<const char*, std::pair<std::size_t, std::string>> edits;  // by place: the length to replace, and with what
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const bool has_attribute = tokens[i - 1] == "]";
        const auto loop =
            tokens[i] == "for" && !has_attribute ? rotatable_loop(Tokens(tokens).subspan(i)) : std::nullopt;
        if (!loop) continue;
        const std::string_view head = text_of(loop->head);
        const std::string_view condition = text_of(loop->condition);
        edits[head.data()] = {head.size(), fmt::format("{{ {}; if ({}) do", text_of(loop->start), condition)};
        edits[loop->body.back().text.data()] = {
            1, fmt::format("}} while ({}{}{}); }}", text_of(loop->step), loop->step.empty() ? "" : ", ", condition)};
    }
    std::string rotated;
    const char* copied = glsl.data();
    for (const auto& [place, edit] : edits) {
        rotated.append(copied, place).append(edit.second);
        copied = place + edit.first;
    }
    return rotated.append(copied, glsl.data() + glsl.size());
}

}  // namespace gloam
