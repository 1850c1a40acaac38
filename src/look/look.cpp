#include "look/look.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace gloam {

Effect& Look::find(std::string_view label) {
    std::map<std::string, int> seen;
    std::vector<std::string> labels;
    std::vector<Effect*> of_type;
    for (Effect& effect : effects) {
        const std::string& type = effect.type().name;
        const std::string numbered = fmt::format("{}#{}", type, ++seen[type]);
        if (label == numbered || (effect.is_set("name") && effect.label() == label)) return effect;
        if (type == label) of_type.push_back(&effect);
        labels.push_back(effect.label());
    }
    if (of_type.empty()) fail("the look has no effect '{}'{}", label, suggestion_or_list(label, labels));
    if (of_type.size() > 1) {
        fail("the look has {0} of '{1}'; say which, from {1}#1 to {1}#{0}, or use its name", of_type.size(), label);
    }
    return *of_type.front();
}

std::filesystem::path Look::resolve(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const char* home = std::getenv("HOME");
    if (name.starts_with("~/") && home != nullptr) return std::filesystem::path(home) / name.substr(2);
    return folder / name;
}

void Look::require_file_of(const Effect& effect, std::string_view key) const {
    const Parameter& parameter = effect.type().parameter(key);
    if (parameter.type != ParameterType::File || !effect.flag("enabled")) return;
    const std::string& name = effect.text(key);
    if (std::ranges::find(parameter.choices, name) != parameter.choices.end()) return;
    const std::string built_in = suggestion(name, parameter.choices);
    if (!built_in.empty() && name.find('.') == std::string::npos) fail("{}: no such file{}", name, built_in);
    require_file(resolve(name));
}

}  // namespace gloam
