#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gloam::reshade {

/// A ReShade preset file: sections of keys, whose values are lists. The section "" is what comes before the first.
class Preset {
public:
    explicit Preset(std::string_view text);
    Preset(const Preset&) = delete;
    Preset& operator=(const Preset&) = delete;

    /// Null if the key is not there in any letter case. A key on several lines has the items of them all.
    const std::vector<std::string>* list(const std::string& section, const std::string& key) const;
    /// How many of those are on its first line.
    std::size_t first_line_items(const std::string& section, const std::string& key) const;

    /// A preprocessor value, from the section or else from the top of the file.
    std::optional<std::string> definition(const std::string& section, std::string_view name) const;

private:
    struct List {
        std::vector<std::string> items;
        std::size_t on_first_line = 0;
    };
    using Name = std::pair<std::string, std::string>;

    const List* find(const std::string& section, const std::string& key) const;

    std::map<Name, List> lists_;
    std::map<Name, const List*> in_lower_case_;
};

}  // namespace gloam::reshade
