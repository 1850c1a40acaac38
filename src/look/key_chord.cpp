#include "look/key_chord.hpp"

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam {
namespace {

std::map<std::uint32_t, std::string> key_names() {
    std::map<std::uint32_t, std::string> names = {
        {0, "none"},          {' ', "Space"},      {'+', "Plus"},          {0xff08, "Backspace"}, {0xff09, "Tab"},
        {0xff0d, "Enter"},    {0xff13, "Pause"},   {0xff14, "ScrollLock"}, {0xff1b, "Escape"},    {0xff50, "Home"},
        {0xff51, "Left"},     {0xff52, "Up"},      {0xff53, "Right"},      {0xff54, "Down"},      {0xff55, "PageUp"},
        {0xff56, "PageDown"}, {0xff57, "End"},     {0xff61, "Print"},      {0xff63, "Insert"},    {0xff67, "Menu"},
        {0xffff, "Delete"},   {0xffab, "NumPlus"}, {0xffad, "NumMinus"},   {0xffaa, "NumStar"},   {0xffaf, "NumSlash"},
        {0xff8d, "NumEnter"}};
    for (char mark = '!'; mark <= '~'; ++mark) {
        const bool is_letter = mark >= 'a' && mark <= 'z';
        if (mark < 'A' || mark > 'Z') names.try_emplace(mark, 1, is_letter ? mark - 'a' + 'A' : mark);
    }
    for (std::uint32_t number = 1; number <= 24; ++number) names[0xffbd + number] = fmt::format("F{}", number);
    return names;
}

}  // namespace

KeyChord KeyChord::parse(std::string_view text) {
    std::vector<std::string> parts = split(text, '+');
    if (parts.empty()) return {};
    const std::string key = parts.back();
    parts.pop_back();

    KeyChord chord;
    for (const std::string& part : parts) {
        const std::string modifier = lower_case(part);
        if (modifier != "ctrl" && modifier != "alt" && modifier != "shift") {
            fail("'{}' is no modifier; expected Ctrl, Alt or Shift", part);
        }
        (modifier == "ctrl" ? chord.control : modifier == "alt" ? chord.alt : chord.shift) = true;
    }
    std::vector<std::string> long_names;
    for (const auto& [keysym, name] : key_names()) {
        chord.keysym = keysym;
        if (lower_case(name) == lower_case(key)) return chord;
        if (name.size() > 1) long_names.push_back(name);
    }
    fail("there is no key '{}'{}", key, suggestion_or_list(key, long_names));
}

std::string KeyChord::text() const {
    const auto names = key_names();
    if (keysym == 0 || !names.contains(keysym)) return "none";
    return fmt::format("{}{}{}{}", control ? "Ctrl+" : "", alt ? "Alt+" : "", shift ? "Shift+" : "", names.at(keysym));
}

}  // namespace gloam
