#include "look/toml_reader.hpp"

#include "base/error.hpp"
#include "look/toml_parser.hpp"

namespace gloam {
namespace {

/// A message quotes the value that is wrong, which may be most of the file.
std::string abridged(std::string_view message) {
    constexpr std::size_t kept = 1000;
    if (message.size() <= 2 * kept) return std::string(message);
    return fmt::format("{} ... {}", message.substr(0, kept), message.substr(message.size() - kept));
}

}  // namespace

void TomlReader::read(std::string_view text, std::string_view what, int format,
                      const std::function<void(const toml::table&)>& read_root) {
    const toml::table root = parse_toml(text, origin_.string());
    try {
        read_format(root, what, format);
        read_root(root);
    } catch (const Error& error) {
        fail("{}: {}", place(), abridged(error.what()));
    }
}

void TomlReader::read_key(Effect& record, const std::string& key, const toml::node& node) {
    move_to(node);
    if (!node.is_table()) {
        record.set(key, to_value(node, key));
        return;
    }
    for (const auto& [name, inner] : in_file_order(*node.as_table()))
        read_key(record, fmt::format("{}.{}", key, name), *inner);
}

std::string TomlReader::place() const {
    return fmt::format("{}:{}", origin_.string(), line_);
}

void TomlReader::read_format(const toml::table& root, std::string_view what, int newest) {
    const toml::node* format = root.get("format");
    if (format == nullptr) fail("a {} must start with 'format = {}'", what, newest);
    move_to(*format);
    const auto number = format->value<int>();
    if (!format->is_number() || !number || *number < 1) fail("'format' must be the number {}", newest);
    if (*number > newest) {
        fail("this {} has format {}, and this gloam reads up to {}; update gloam", what, *number, newest);
    }
}

const toml::array& tables_of(const toml::node& node, std::string_view name) {
    const toml::array* list = node.as_array();
    if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
        fail("start each {0} with [[{0}]], in double brackets", name);
    }
    return *list;
}

}  // namespace gloam
