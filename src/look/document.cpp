#include "look/document.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "look/look_text.hpp"
#include "look/toml_reader.hpp"

namespace gloam {
namespace {

Effect read_item(TomlReader& reader, const toml::table& table, std::shared_ptr<const EffectType> type,
                 const Schema& schema) {
    reader.move_to(table);
    const std::string place = reader.place();
    if (const auto* text = table[schema.extending_key].as_string(); text != nullptr && schema.extended) {
        reader.move_to(*text);
        type = schema.extended(text->get());
    }
    Effect item(std::move(type), place);
    for (const auto& [key, node] : in_file_order(table)) reader.read_key(item, std::string(key), *node);
    return item;
}

}  // namespace

std::shared_ptr<const EffectType> record_type(std::string name, std::string purpose, std::vector<Parameter> keys) {
    return std::make_shared<const EffectType>(EffectType{
        .name = std::move(name), .purpose = std::move(purpose), .parameters = std::move(keys), .is_record = true});
}

Document parse_document(std::string_view text, const std::filesystem::path& origin, const Schema& schema) {
    Document document{Effect(schema.settings, origin.string())};
    TomlReader reader(origin);
    reader.read(text, schema.settings->name, schema.format, [&](const toml::table& root) {
        std::map<toml::source_position, Effect> items;
        for (const auto& [key, node] : in_file_order(root)) {
            reader.move_to(*node);
            const auto type = std::ranges::find(schema.items, key, &EffectType::name);
            if (type != schema.items.end()) {
                for (const toml::node& table : tables_of(*node, key)) {
                    if (items.size() == max_items)
                        fail("a {} holds at most {} items", schema.settings->name, max_items);
                    items.emplace(table.source().begin, read_item(reader, *table.as_table(), *type, schema));
                }
            } else if (node->is_array_of_tables()) {
                std::vector<std::string> names;
                names.reserve(schema.items.size());
                for (const auto& known : schema.items) names.emplace_back(known->name);
                fail("a {} has no [[{}]]{}", schema.settings->name, key, suggestion_or_list(key, names));
            } else if (key != "format") {
                reader.read_key(document.settings, std::string(key), *node);
            }
        }
        for (auto& [position, item] : items) document.items.push_back(std::move(item));
    });
    return document;
}

std::string to_toml(const Document& document, const Schema& schema) {
    std::string text = fmt::format("format = {}\n", schema.format);
    std::string tables;
    std::string last_table;
    for (const Parameter& key : schema.settings->parameters) {
        if (!document.settings.is_set(key.name)) continue;
        const std::vector<std::string> path = split(key.name, '.');
        if (path.size() > 1 && path[0] != last_table) tables += fmt::format("\n[{}]\n", last_table = path[0]);
        (path.size() > 1 ? tables : text) +=
            fmt::format("{} = {}\n", path.back(), to_toml(key, document.settings.value(key.name)));
    }
    text += tables;
    for (const Effect& item : document.items) text += '\n' + to_toml(item);
    return text;
}

}  // namespace gloam
