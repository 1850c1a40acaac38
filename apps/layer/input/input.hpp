#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <utility>
#include <vector>

#include "look/key_chord.hpp"

namespace gloam::layer {

/// What a Vulkan surface was made from. The display is the game's own connection.
struct NativeWindow {
    enum Kind { Unknown, Xcb, Xlib, Wayland };

    Kind kind = Unknown;
    void* display = nullptr;
    std::uint32_t x_window = 0;
    void* wayland_surface = nullptr;
};

struct InputEvent {
    enum Kind { Key, Motion, Button, Wheel };

    Kind kind = Key;
    bool is_down = false;
    KeyChord chord;
    std::uint32_t typed = 0;  ///< the keysym with Shift applied
    int button = 0;           ///< left, right, middle
    glm::vec2 position{0};    ///< pixels, or wheel clicks
};

/// The keyboard and mouse of one window. Its functions run on the presenting thread.
class Input {
public:
    virtual ~Input() = default;

    /// All that has happened since the last call, however briefly. Keys count only while the window has the focus.
    virtual std::vector<InputEvent> poll() = 0;
    /// Takes the mouse and keyboard away from the game, where that can be done, or gives them back.
    virtual void capture(bool on) = 0;
    /// Whether the system's own pointer is hidden while captured.
    virtual bool hides_pointer() const = 0;
};

// These throw if a library is missing.
std::unique_ptr<Input> open_x11_input(const NativeWindow& window);
std::unique_ptr<Input> open_wayland_input(const NativeWindow& window);

/// Follows the modifier keys through a window's key events.
class Modifiers {
public:
    InputEvent key_event(std::uint32_t plain, std::uint32_t shifted, bool is_down) {
        constexpr std::uint32_t shift_left =
            0xffe1;  // then right; Control, Caps and Shift Lock, Meta and Alt follow in pairs
        if (plain - shift_left < 10)
            held_ = is_down ? held_ | 1U << (plain - shift_left) : held_ & ~(1U << (plain - shift_left));
        const KeyChord chord{plain, (held_ & 0b1100) != 0, (held_ & 0b11'1100'0000) != 0, (held_ & 0b11) != 0};
        return {.is_down = is_down, .chord = chord, .typed = chord.shift && shifted != 0 ? shifted : plain};
    }

private:
    unsigned held_ = 0;
};

}  // namespace gloam::layer
