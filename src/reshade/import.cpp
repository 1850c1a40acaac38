#include "reshade/import.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "reshade/translation.hpp"

namespace gloam::reshade {
namespace {

constexpr std::string_view chain_start = "AcerolaFXStart";
constexpr std::string_view chain_end = "AcerolaFXEnd";
constexpr int most_copies = 9;
constexpr std::size_t max_techniques = 1000;

/// An item of a technique list: "Name@File.fx", or only the name.
struct Entry {
    explicit Entry(const std::string& text)
        : name(text.substr(0, text.find('@'))), file(lower_case(text.substr(std::min(name.size() + 1, text.size())))) {}

    bool names(const Entry& other) const {
        return name == other.name && (file.empty() || other.file.empty() || file == other.file);
    }

    std::string name;
    std::string file;       ///< in lower case, as Windows compares it
    std::size_t place = 0;  ///< in the order of running
};

/// What the preset switches on, in the order in which it runs.
std::vector<Entry> running_order(const Preset& preset) {
    const auto* enabled = preset.list("", "Techniques");
    if (enabled == nullptr && (preset.list("", "effects") != nullptr || preset.list("", "toggleKey") != nullptr))
        fail("gloam does not read vkBasalt settings; give a .toml look or a ReShade preset");
    if (enabled == nullptr)
        fail("this is not a ReShade preset: there is no 'Techniques' line before the first section");
    if (enabled->size() > max_techniques) fail("a preset can switch on at most {} techniques", max_techniques);
    const auto* sorting = preset.list("", "TechniqueSorting");
    if (sorting == nullptr || sorting->empty()) sorting = enabled;

    std::vector<Entry> entries;
    for (const std::string& text : *enabled) {
        const Entry entry(text);
        if (!text.empty() && std::ranges::none_of(entries, [&](const Entry& known) { return known.names(entry); }))
            entries.push_back(entry);
    }
    std::multimap<std::string, Entry> listed;
    for (const std::string& text : *sorting) {
        Entry entry(text);
        entry.place = listed.size();
        listed.emplace(entry.name, entry);
    }
    for (Entry& entry : entries) {
        const auto [first, last] = listed.equal_range(entry.name);
        const auto found = std::find_if(first, last, [&](const auto& item) { return item.second.names(entry); });
        entry.place = found != last ? found->second.place : listed.size();
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.place, lower_case(entry.name)); });
    return entries;
}

std::vector<Technique> all_techniques() {
    std::vector<Technique> all;
    for (const auto table :
         {gameplay_techniques, lens_techniques, paint_techniques, print_techniques, tool_techniques}) {
        std::ranges::copy(table(), std::back_inserter(all));
    }
    return all;
}

class Importer {
public:
    Importer(std::string_view text, Import& import, const Catalog& catalog) : preset_(text), target_(import, catalog) {}

    void run() {
        const std::vector<Entry> entries = running_order(preset_);
        const auto start = std::ranges::find(entries, chain_start, &Entry::name);
        const auto end = std::ranges::find(start, entries.end(), chain_end, &Entry::name);
        const bool has_chain = end != entries.end();
        for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
            if (entry != start && entry != end) import(*entry, has_chain && start < entry && entry < end);
        }

        const std::string unknown = joined(unknown_, ", ");
        if (!outside_chain_.empty() && !has_chain) {
            fail("its AcerolaFX effects show only between {} and {}; switch both on, in that order", chain_start,
                 chain_end);
        }
        if (translated_ == 0 && !unknown_.empty())
            fail("nothing is left to import: gloam has no translation for {}", unknown);
        if (translated_ == 0 && !has_chain) fail("nothing is left to import: it switches no effect on");
        if (!unknown_.empty()) target_.note("left out, since gloam has no translation: " + unknown);
        if (!outside_chain_.empty()) {
            target_.note(fmt::format("left out, since they are not between {} and {}: {}", chain_start, chain_end,
                                     joined(outside_chain_, ", ")));
        }
    }

private:
    /// "" for the technique itself, "2" and up for a copy that exists, and nothing for anything else.
    std::optional<std::string> copy_number(const Technique& technique, const Entry& entry) const {
        if (!entry.file.empty() && entry.file != lower_case(technique.file)) return std::nullopt;
        if (entry.name == technique.name) return "";
        if (technique.copy_count.empty()) return std::nullopt;
        const int copies =
            std::min(Source(preset_, std::string(technique.file), "").defined(technique.copy_count, 0), most_copies);
        for (int number = 2; number <= copies + 1; ++number) {
            const std::string_view stem = technique.copy_name.empty() ? technique.name : technique.copy_name;
            if (entry.name == fmt::format("{}{}", stem, number)) return std::to_string(number);
        }
        return std::nullopt;
    }

    /// A name that ReShade would not find either, or a hidden technique that only prepares another.
    bool is_stale(const Entry& entry) const {
        return entry.name.starts_with("AFX_Setup") || std::ranges::any_of(techniques_, [&](const Technique& technique) {
                   return entry.file.starts_with(lower_case(technique.file)) ||
                          (entry.file.empty() && entry.name.starts_with(technique.name));
               });
    }

    void import(const Entry& entry, bool in_chain) {
        for (const Technique& technique : techniques_) {
            const auto number = copy_number(technique, entry);
            if (!number) continue;
            if (!in_chain) return outside_chain_.push_back(entry.name);
            ++translated_;
            return technique.translate(Source(preset_, std::string(technique.file), *number), target_);
        }
        if (!is_stale(entry)) unknown_.push_back(entry.name);
    }

    Preset preset_;
    Target target_;
    std::vector<Technique> techniques_ = all_techniques();
    std::vector<std::string> unknown_;
    std::vector<std::string> outside_chain_;
    int translated_ = 0;
};

}  // namespace

Import import_preset(std::string_view text, const std::filesystem::path& origin, const Catalog& catalog) {
    Import import{{.description = "Imported from " + origin.filename().string(),
                   .srgb_numbers = true,
                   .depth_optional = true,
                   .folder = origin.parent_path()}};
    try {
        Importer(text, import, catalog).run();
    } catch (const Error& error) {
        fail("{}: {}", origin.string(), error.what());
    }
    for (std::string& note : import.notes) note = fmt::format("{}: {}", origin.string(), note);
    return import;
}

}  // namespace gloam::reshade
