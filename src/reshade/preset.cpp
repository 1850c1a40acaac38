#include "reshade/preset.hpp"

// Header-only: the prebuilt library would load 30 MB of ICU.
#define SI_IMPLEMENTATION
#define SI_NO_CONVERSION
#include <SimpleIni.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam::reshade {
namespace {

/// Commas separate items, and a doubled one is a comma within an item.
void append_items(std::vector<std::string>& items, std::string_view value) {
    const std::vector<std::string> pieces = split(value, ',');
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i > 0 && pieces[i].empty() && i + 1 < pieces.size()) {
            items.back() += ',' + pieces[++i];
        } else {
            items.push_back(pieces[i]);
        }
    }
}

}  // namespace

Preset::Preset(std::string_view text) {
    CSimpleIniCaseA ini(/*a_bIsUtf8=*/true, /*a_bMultiKey=*/true);
    if (ini.LoadData(text.data(), text.size()) < 0) fail("this is not an INI file");
    CSimpleIniCaseA::TNamesDepend sections;
    ini.GetAllSections(sections);
    for (const auto& section : sections) {
        for (const auto& [key, value] : *ini.GetSection(section.pItem))
            append_items(lists_[{section.pItem, key.pItem}], value);
    }
}

const std::vector<std::string>* Preset::list(const std::string& section, const std::string& key) const {
    const auto found = lists_.find({section, key});
    return found != lists_.end() ? &found->second : nullptr;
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
