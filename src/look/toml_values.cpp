#include "look/toml_values.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gloam {

Value to_value(const toml::node& node, std::string_view key) {
    if (node.is_boolean()) return node.as_boolean()->get();
    if (node.is_integer()) return static_cast<float>(node.as_integer()->get());
    if (node.is_floating_point()) return static_cast<float>(node.as_floating_point()->get());
    if (node.is_string()) return node.as_string()->get();
    if (!node.is_array()) fail("'{}' cannot be a {}", key, node.is_table() ? "table" : "date or time");

    Numbers numbers;
    Rows rows;
    for (const toml::node& element : *node.as_array()) {
        const Value value = to_value(element, key);
        if (const auto* number = std::get_if<float>(&value)) numbers.push_back(*number);
        if (const auto* row = std::get_if<Numbers>(&value)) rows.push_back(*row);
    }
    if (numbers.size() == node.as_array()->size()) return numbers;
    if (rows.size() == node.as_array()->size()) return rows;
    fail("the list of '{}' must hold only numbers, or only lists of numbers", key);
}

std::vector<std::pair<std::string_view, const toml::node*>> in_file_order(const toml::table& table) {
    std::vector<std::pair<std::string_view, const toml::node*>> entries;
    for (const auto& [key, node] : table) entries.emplace_back(key.str(), &node);
    std::ranges::sort(entries,
                      [](const auto& a, const auto& b) { return a.second->source().begin < b.second->source().begin; });
    return entries;
}

}  // namespace gloam
