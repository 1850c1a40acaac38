#include "look/look_edit.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "look/document.hpp"
#include "look/look_text.hpp"
#include "look/toml_values.hpp"

namespace gloam {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A file as lines, which count from 1 as in toml++'s positions. An edit never renumbers them.
class Lines {
public:
    explicit Lines(std::string_view text) : windows_(text.contains("\r\n")), lines_(1) {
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
        const toml::node* node = table.at_path(key).node();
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

/// A [[table]] to be written.
struct Block {
    std::string place;               ///< where it was read, if it was
    const Effect* record = nullptr;  ///< its keys, if they may have changed
    std::string plain;               ///< its text if it is new
};

/// Cuts the text at each table, with the comments above it, and puts it together again: all that is no [[table]], as
/// `edit_rest` changes it, and then `wanted`.
std::string spliced(std::string_view text, const std::filesystem::path& origin, const std::vector<Block>& wanted,
                    const std::function<std::string(const std::string&)>& edit_rest) {
    const toml::table root = toml::parse(text);
    const Lines original(text);
    std::map<std::size_t, const toml::table*> cuts{{1, nullptr}, {original.end(), nullptr}};  // by first line
    std::map<std::string, std::size_t> cut_of_place;
    for (const auto& [key, node] : root) {
        if (node.is_table() && !node.as_table()->is_inline())
            cuts[original.with_comments_above(node.source().begin.line)] = nullptr;
        if (!node.is_array_of_tables()) continue;
        for (const toml::node& table : *node.as_array()) {
            const std::size_t line = table.source().begin.line;
            cuts[original.with_comments_above(line)] = table.as_table();
            cut_of_place[fmt::format("{}:{}", origin.string(), line)] = original.with_comments_above(line);
        }
    }

    std::string result;
    for (auto cut = cuts.begin(); std::next(cut) != cuts.end(); ++cut) {
        if (cut->second == nullptr) result += original.text(cut->first, std::next(cut)->first);
    }
    result = edit_rest(result);
    Lines edited = original;
    for (const Block& block : wanted) {
        if (!result.ends_with("\n\n")) result += '\n';
        const auto known = cut_of_place.extract(block.place);  // a copy of an item is new
        if (known.empty()) {
            result += block.plain;
            continue;
        }
        const auto cut = cuts.find(known.mapped());
        if (block.record != nullptr) {
            for (const Parameter* parameter : block.record->type().all_parameters())
                edited.put(*cut->second, parameter->name, *parameter, value_if_set(*block.record, *parameter));
        }
        result += edited.text(cut->first, std::next(cut)->first);
    }
    while (result.ends_with("\n\n")) result.pop_back();
    return original.with_original_line_ends(result);
}

/// What `splice` gives if that means the same as `plain`, which `read_back` tells, and otherwise `plain`.
std::string checked_splice(std::string_view text, const std::string& plain, const std::function<std::string()>& splice,
                           const std::function<std::string(const std::string&)>& read_back) {
    const std::string wanted = read_back(plain);  // throws if it could not be read back
    try {
        std::string result = splice();
        if (read_back(result) == wanted) return result;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the plain form follows
    }
    // Inline tables share lines, and cannot be cut apart. Their comments go on top.
    std::string comments;
    for (const std::string& line : split(text, '\n')) {
        if (const std::size_t mark = line.find('#'); mark != std::string::npos) comments += line.substr(mark) + '\n';
    }
    return comments + plain;
}

std::vector<Block> blocks_of(const std::vector<Effect>& records) {
    std::vector<Block> blocks;
    blocks.reserve(records.size());
    for (const Effect& record : records) blocks.push_back({record.place(), &record, to_toml(record)});
    return blocks;
}

}  // namespace

std::string rewrite_look(std::string_view text, const std::filesystem::path& origin, const Look& look,
                         const Catalog& catalog) {
    std::vector<Block> blocks = blocks_of(look.effects);
    for (const KeyBinding& binding : look.keys) blocks.push_back({binding.place, nullptr, to_toml(binding)});
    const auto put_opacity = [&](const std::string& top) {
        Lines lines(top);
        const std::optional<Value> opacity = look.opacity;
        lines.put(toml::parse(top), "opacity", parameter::fraction("opacity", 1, ""), opacity ? &*opacity : nullptr);
        return lines.text(1, lines.end());
    };
    return checked_splice(
        text, to_toml(look), [&] { return spliced(text, origin, blocks, put_opacity); },
        [&](const std::string& written) { return to_toml(parse_look(written, origin, catalog)); });
}

std::string rewrite_document(std::string_view text, const std::filesystem::path& origin, const Document& document,
                             const Schema& schema) {
    const auto put_settings = [&](const std::string& rest) { return rewrite_settings(rest, document.settings); };
    return checked_splice(
        text, to_toml(document, schema), [&] { return spliced(text, origin, blocks_of(document.items), put_settings); },
        [&](const std::string& written) { return to_toml(parse_document(written, origin, schema), schema); });
}

std::string rewrite_settings(std::string_view text, const Effect& settings) {
    std::string result(text);
    for (const Parameter& parameter : settings.type().parameters) {
        const std::vector<std::string> path = split(parameter.name, '.');
        const Value* value = value_if_set(settings, parameter);
        const bool is_nested = path.size() > 1;
        if (is_nested && !toml::parse(result).contains(path[0])) {
            if (value == nullptr) continue;
            result += fmt::format("{}[{}]\n", result.ends_with("\n\n") ? "" : "\n", path[0]);
        }
        const toml::table root = toml::parse(result);
        Lines lines(result);
        lines.put(is_nested ? *root[path[0]].as_table() : root, path.back(), parameter, value);
        result = lines.with_original_line_ends(lines.text(1, lines.end()));
    }
    return result;
}

}  // namespace gloam
