#include "present/window.hpp"

#include "base/error.hpp"
#include "report.hpp"

namespace gloam::layer {

void Window::open(Game& game) {
    if (overlay_) return;
    overlay_.emplace();
    try {
        if (native_.kind == NativeWindow::Wayland) input_ = open_wayland_input(native_);
        if (native_.kind == NativeWindow::Xcb || native_.kind == NativeWindow::Xlib) input_ = open_x11_input(native_);
    } catch (const Error& error) {
        game.complain(error.what());
    }
}

void Window::close(Game* game) {
    if (game == nullptr) return;
    const std::lock_guard lock(game->mutex);
    if (input_) guarded([&] { input_->capture(false); });
    input_.reset();
    overlay_.reset();
}

void Window::handle_input(Game& game) {
    if (!input_) return;
    for (const InputEvent& event : input_->poll()) {
        const bool is_hotkey =
            event.kind == InputEvent::Key && event.is_down && !overlay_->is_typing && press(game, event.chord);
        if (!is_hotkey && overlay_->is_open) overlay_->add(event);
    }
    input_->capture(overlay_->is_open);
}

bool Window::press(Game& game, const KeyChord& chord) {
    const std::string name = chord.text();
    if (name == "none") return false;
    if (!overlay_->key_to_bind.empty() && overlay_->is_open) {
        // Without a key for the overlay, there would be no way back into it.
        const std::string setting = std::exchange(overlay_->key_to_bind, "");
        if (name != "Escape" || setting != "keys.overlay") game.settings.set(setting, name == "Escape" ? "none" : name);
        game.settings_changed();
        return true;
    }

    const auto is = [&](const char* action) { return game.settings.text(std::string("keys.") + action) == name; };
    bool is_known = true;
    if (is("overlay")) {
        overlay_->is_open = !overlay_->is_open;
    } else if (is("toggle")) {
        game.is_enabled = !game.is_enabled;
        game.detail(game.is_enabled ? "the look is on" : "the look is off");
    } else if (is("toggle_lut")) {
        game.toggle_luts();
    } else if (is("next_look")) {
        game.next_look();
    } else if (is("screenshot") || is("raw_screenshot")) {
        screenshots.push_back(is("screenshot") ? Screenshot::Result : Screenshot::Raw);
    } else {
        is_known = false;
    }
    for (const KeyBinding& binding : game.look.keys) {
        if (binding.press != chord) continue;
        is_known = true;
        try {
            game.say(binding.act(game.look));
            game.look_edited();
        } catch (const Error& error) {
            game.complain(binding.place + ": " + error.what());
        }
    }
    return is_known;
}

}  // namespace gloam::layer
