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

    /// Null if the key is not there.
    const std::vector<std::string>* list(const std::string& section, const std::string& key) const;

    /// A preprocessor value, from the section or else from the top of the file.
    std::optional<std::string> definition(const std::string& section, std::string_view name) const;

private:
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> lists_;
};

}  // namespace gloam::reshade
