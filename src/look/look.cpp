#include "look/look.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/windows_path.hpp"

namespace gloam {

std::string KeyBinding::act(Look& look) const {
    if (!by) {
        Effect& effect = look.find(target);
        effect.set("enabled", !effect.flag("enabled"));
        return fmt::format("{} is {}", target, effect.flag("enabled") ? "on" : "off");
    }
    const std::size_t dot = target.rfind('.');
    if (dot == std::string::npos) fail("'step' takes effect.key, not '{}'", target);
    Effect& effect = look.find(target.substr(0, dot));
    const Parameter& parameter = effect.type().parameter(target.substr(dot + 1));
    if (!parameter.default_value) fail("'{}' cannot be stepped", target);

    Value value = effect.value(parameter.name);
    const auto step = [&](float& number) {
        number = std::clamp(number + *by, parameter.limit.low, parameter.limit.high);
    };
    if (auto* number = std::get_if<float>(&value)) step(*number);
    if (auto* numbers = std::get_if<Numbers>(&value)) std::ranges::for_each(*numbers, step);
    if (auto* flag = std::get_if<bool>(&value)) *flag = !*flag;
    if (auto* text = std::get_if<std::string>(&value); text != nullptr && !parameter.choices.empty()) {
        const auto count = std::ssize(parameter.choices);
        const auto index = std::ranges::find(parameter.choices, *text) - parameter.choices.begin();
        *text = parameter.choices[(index + (*by < 0 ? count - 1 : 1)) % count];
    }
    effect.set(parameter.name, value);
    return fmt::format("{} = {}", target, to_toml(parameter, value));
}

bool Look::may_use_depth() const {
    return std::ranges::any_of(effects, [](const Effect& effect) {
        return effect.flag("enabled") &&
               (effect.type().depth != DepthUse::Never || effect.is_set("depth_range") || effect.is_set("region"));
    });
}

bool Look::conceals_input() const {
    return std::ranges::any_of(
        effects, [](const Effect& effect) { return effect.flag("enabled") && effect.type().conceals_input; });
}

Effect& Look::find(std::string_view label) {
    if (std::ranges::count(effects, label, &Effect::label) == 1)
        return *std::ranges::find(effects, label, &Effect::label);
    std::map<std::string, int> seen;
    std::vector<std::string> labels;
    std::vector<Effect*> of_type;
    for (Effect& effect : effects) {
        const std::string& type = effect.type().name;
        const std::string numbered = fmt::format("{}#{}", type, ++seen[type]);
        if (label == numbered) return effect;
        if (type == label) of_type.push_back(&effect);
        labels.push_back(effect.label());
    }
    if (of_type.empty()) fail("the look has no effect '{}'{}", label, suggestion_or_list(label, labels));
    if (of_type.size() > 1) {
        fail("the look has {0} of '{1}'; say which, from {1}#1 to {1}#{0}, or use its name", of_type.size(), label);
    }
    return *of_type.front();
}

std::filesystem::path resolve_in(const std::filesystem::path& folder, std::string name) {
    std::error_code missing;
    if (!name.starts_with('~') && exists(folder / name, missing)) return folder / name;
    // Between double quotes, TOML has taken the backslash in "luts\new.cube" for an escape.
    constexpr std::string_view escaped = "\b\f\n\r\t";
    for (std::size_t at = 0; (at = name.find_first_of(escaped, at)) != std::string::npos;)
        name.replace(at, 1, {'/', "bfnrt"[escaped.find(name[at])]});
    const char* home = std::getenv("HOME");
    if ((name.starts_with("~/") || name.starts_with("~\\")) && home != nullptr)
        return find_as_windows_does(home, name.substr(2));
    return find_as_windows_does(folder, std::move(name));
}

std::filesystem::path Look::resolve(std::string name) const {
    return resolve_in(folder, std::move(name));
}

bool Look::move_to(const std::filesystem::path& new_folder) {
    if (new_folder == folder) return false;
    bool changed = false;
    const auto moved = [&](const std::string& name) {
        changed = true;
        return std::filesystem::proximate(std::filesystem::absolute(resolve(name)),
                                          std::filesystem::absolute(new_folder / "."))
            .string();
    };
    for (Effect& effect : effects) {
        if (!effect.type().file.empty()) effect.set_type_file(moved(effect.type().file));
        for (const std::string& key : effect.file_keys()) effect.set(key, moved(effect.text(key)));
    }
    folder = new_folder;
    return changed;
}

void Look::require_file_of(const Effect& effect, std::string_view key) const {
    if (!effect.flag("enabled") || std::ranges::count(effect.file_keys(), key) == 0) return;
    const std::string& name = effect.text(key);
    const std::string built_in = suggestion(name, effect.type().parameter(key).choices);
    if (!built_in.empty() && !name.contains('.')) fail("{}: no such file{}", name, built_in);
    require_file(resolve(name));
}

}  // namespace gloam
