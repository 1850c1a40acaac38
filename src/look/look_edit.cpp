#include "look/look_edit.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "look/look_text.hpp"
#include "look/toml_values.hpp"

namespace gloam {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A file as lines, which count from 1 as in toml++'s positions. An edit never renumbers them.
class Lines {
public:
    explicit Lines(std::string_view text) : windows_(text.find("\r\n") != std::string_view::npos), lines_(1) {
        if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
        while (!text.empty()) {
            const std::size_t length = std::min(text.find('\n'), text.size());
            std::string& line = lines_.emplace_back(text.substr(0, length));
            if (line.ends_with('\r')) line.pop_back();
            line += '\n';
            text.remove_prefix(std::min(length + 1, text.size()));
        }
    }

    std::size_t end() const { return lines_.size(); }

    /// The first of the comment lines that stand directly above `line`.
    std::size_t with_comments_above(std::size_t line) const {
        while (line > 1 && split(lines_[line - 1], '\n').front().starts_with('#')) --line;
        return line;
    }

    std::string text(std::size_t first, std::size_t end) const {
        return joined(std::span(lines_).subspan(first, end - first), "");
    }

    std::string with_original_line_ends(std::string_view text) const {
        std::string result;
        for (const char letter : text) result.append(letter == '\n' && windows_ ? "\r" : "").push_back(letter);
        return result;
    }

    /// Gives `key` of `table` this value, or removes it.
    void put(const toml::table& table, const std::string& key, const Parameter& parameter, const Value* value) {
        const toml::node* node = table.get(key);
        if (node == nullptr) {
            if (value != nullptr)
                lines_.at(last_line(table)) += fmt::format("{} = {}\n", key, to_toml(parameter, *value));
            return;
        }
        if (value != nullptr && parameter.checked(to_value(*node, key)) == *value) return;

        const auto& [begin, end, path] = node->source();
        const std::string rest = lines_.at(end.line).substr(offset(end));
        const std::string start = lines_[begin.line].substr(0, offset(begin));
        for (std::size_t line = begin.line; line <= end.line; ++line) lines_[line].clear();
        // After a removed key, `rest` may still hold keys that were added below it.
        lines_[end.line] =
            value != nullptr ? start + to_toml(parameter, *value) + rest : rest.substr(rest.find('\n') + 1);
    }

private:
    static std::size_t last_line(const toml::table& table) {
        std::size_t line = table.source().begin.line;
        for (const auto& [key, node] : table) {
            if (!node.is_table() && !node.is_array_of_tables())
                line = std::max<std::size_t>(line, node.source().end.line);
        }
        return line;
    }

    /// Columns count code points.
    std::size_t offset(toml::source_position position) const {
        const std::string& line = lines_.at(position.line);
        std::size_t index = 0;
        for (unsigned column = 1; column < position.column && index + 1 < line.size(); ++column) {
            ++index;
            while ((static_cast<unsigned char>(line[index]) & 0xc0) == 0x80) ++index;
        }
        return index;
    }

    bool windows_;
    std::vector<std::string> lines_;
};

const Value* value_if_set(const Effect& effect, const Parameter& parameter) {
    return effect.is_set(parameter.name) ? &effect.value(parameter.name) : nullptr;
}

/// Cuts the text at each [[table]], with the comments above it, and puts it together in the look's order.
std::string spliced(std::string_view text, const std::filesystem::path& origin, const Look& look) {
    const toml::table root = toml::parse(text);
    const Lines original(text);
    std::map<std::size_t, const toml::table*> blocks;  // by first line
    for (const char* kind : {"effect", "key"}) {
        if (const toml::array* list = root[kind].as_array()) {
            for (const toml::node& node : *list)
                blocks[original.with_comments_above(node.source().begin.line)] = node.as_table();
        }
    }
    blocks[original.end()] = nullptr;

    Lines top = original;
    const std::optional<Value> opacity = look.opacity;
    top.put(root, "opacity", parameter::fraction("opacity", 1, ""), opacity ? &*opacity : nullptr);
    std::string result = top.text(1, blocks.begin()->first);

    const auto append = [&](const std::string& place, const Effect* effect, const std::string& fresh) {
        if (!result.ends_with("\n\n")) result += '\n';
        const auto block = std::ranges::find_if(blocks, [&](const auto& entry) {
            return entry.second && place == fmt::format("{}:{}", origin.string(), entry.second->source().begin.line);
        });
        if (block == blocks.end()) return result.append(fresh);
        Lines lines = original;
        if (effect != nullptr) {
            for (const Parameter* parameter : effect->type().all_parameters()) {
                lines.put(*block->second, parameter->name, *parameter, value_if_set(*effect, *parameter));
            }
        }
        return result.append(lines.text(block->first, std::next(block)->first));
    };
    for (const Effect& effect : look.effects) append(effect.place(), &effect, to_toml(effect));
    for (const KeyBinding& binding : look.keys) append(binding.place, nullptr, to_toml(binding));
    while (result.ends_with("\n\n")) result.pop_back();
    return original.with_original_line_ends(result);
}

}  // namespace

std::string rewrite_look(std::string_view text, const std::filesystem::path& origin, const Look& look,
                         const Catalog& catalog) {
    const std::string plain = to_toml(look);
    const std::string wanted = to_toml(parse_look(plain, origin, catalog));  // throws if it could not be read back
    try {
        std::string result = spliced(text, origin, look);
        if (to_toml(parse_look(result, origin, catalog)) == wanted) return result;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the plain form follows
    }
    // Inline tables share lines, and cannot be cut apart. Their comments go on top.
    std::string comments;
    for (const std::string& line : split(text, '\n')) {
        if (const std::size_t mark = line.find('#'); mark != std::string::npos) comments += line.substr(mark) + '\n';
    }
    return comments + plain;
}

std::string rewrite_settings(std::string_view text, const Effect& settings) {
    std::string result(text);
    for (const Parameter& parameter : settings.type().parameters) {
        const std::vector<std::string> path = split(parameter.name, '.');
        const Value* value = value_if_set(settings, parameter);
        const bool is_nested = path.size() > 1;
        if (is_nested && !toml::parse(result).contains(path[0])) {
            if (value == nullptr) continue;
            result += fmt::format("\n[{}]\n", path[0]);
        }
        const toml::table root = toml::parse(result);
        Lines lines(result);
        lines.put(is_nested ? *root[path[0]].as_table() : root, path.back(), parameter, value);
        result = lines.with_original_line_ends(lines.text(1, lines.end()));
    }
    return result;
}

}  // namespace gloam
