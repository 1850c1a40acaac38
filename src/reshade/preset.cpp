#include "reshade/preset.hpp"

// Header-only: the prebuilt library would load 30 MB of ICU.
#define SI_IMPLEMENTATION
#define SI_NO_CONVERSION
#include <SimpleIni.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam::reshade {
namespace {

/// ReShade writes no quotes around a value, but editors and scripts do.
std::string_view unquoted(std::string_view text) {
    const bool is_quoted =
        (text.starts_with('"') || text.starts_with('\'')) && text.find(text[0], 1) == text.size() - 1;
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// ReShade writes six decimals, so 0,500000 is one number from a machine that has a decimal comma.
bool is_split_number(std::string_view whole, std::string_view decimals) {
    return is_digits(whole.substr(whole.starts_with('-') ? 1 : 0)) && decimals.size() == 6 && is_digits(decimals);
}

/// Commas separate items, and a doubled one is a comma within an item.
std::vector<std::string> items_of(std::string_view value) {
    std::vector<std::string> items;
    const std::vector<std::string> pieces = split(unquoted(value), ',');
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const bool is_doubled = i > 0 && pieces[i].empty() && i + 1 < pieces.size();
        const std::string& piece = pieces[is_doubled ? ++i : i];
        if (!items.empty() && is_split_number(items.back(), piece)) {
            items.back() += '.' + piece;
        } else if (is_doubled) {
            items.back() += ',' + piece;
        } else {
            items.emplace_back(unquoted(piece));
        }
    }
    return items;
}

}  // namespace

Preset::Preset(std::string_view text) {
    CSimpleIniCaseA ini(/*a_bIsUtf8=*/true, /*a_bMultiKey=*/true);
    if (ini.LoadData(text.data(), text.size()) < 0) fail("this is not an INI file");
    CSimpleIniCaseA::TNamesDepend sections;
    ini.GetAllSections(sections);
    for (const auto& section : sections) {
        for (const auto& [key, value] : *ini.GetSection(section.pItem)) {
            List& list = lists_[{section.pItem, key.pItem}];
            std::ranges::move(items_of(value), std::back_inserter(list.items));
            if (list.on_first_line == 0) list.on_first_line = list.items.size();
            in_lower_case_.try_emplace({lower_case(section.pItem), lower_case(key.pItem)}, &list);
        }
    }
}

const Preset::List* Preset::find(const std::string& section, const std::string& key) const {
    if (const auto exact = lists_.find({section, key}); exact != lists_.end()) return &exact->second;
    const auto other = in_lower_case_.find({lower_case(section), lower_case(key)});
    return other != in_lower_case_.end() ? other->second : nullptr;
}

const std::vector<std::string>* Preset::list(const std::string& section, const std::string& key) const {
    const List* found = find(section, key);
    return found != nullptr ? &found->items : nullptr;
}

std::size_t Preset::first_line_items(const std::string& section, const std::string& key) const {
    const List* found = find(section, key);
    return found != nullptr ? found->on_first_line : 0;
}

std::optional<std::string> Preset::definition(const std::string& section, std::string_view name) const {
    for (const std::string& scope : {section, std::string()}) {
        const auto* definitions = list(scope, "PreprocessorDefinitions");
        if (definitions == nullptr) continue;
        for (const std::string& definition : *definitions) {
            const std::vector<std::string> sides = split(definition, '=');
            if (!sides.empty() && sides[0] == name) return sides.size() > 1 && !sides[1].empty() ? sides[1] : "1";
        }
    }
    return std::nullopt;
}

}  // namespace gloam::reshade
