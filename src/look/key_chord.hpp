#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gloam {

/// A key with its modifiers.
struct KeyChord {
    std::uint32_t keysym = 0;  ///< as X11 and xkbcommon number the key without modifiers; 0 is no key
    bool control = false;
    bool alt = false;
    bool shift = false;

    /// From text such as "F5" or "Ctrl+Shift+K", in any letter case; "none" is no key. Throws on anything else.
    static KeyChord parse(std::string_view text);
    /// "none" for a key that has no name.
    std::string text() const;

    bool operator==(const KeyChord&) const = default;
};

}  // namespace gloam
