#pragma once

#include "present/overlay.hpp"

namespace gloam::layer {

enum class Screenshot { Result, Raw };

/// One of the game's windows, with its keys and overlay. It outlives the swapchains that come and go as it is
/// resized. Callers hold the game's mutex, except for close().
class Window {
public:
    explicit Window(const NativeWindow& native) : native_(native) {}

    /// Starts listening, if it has not yet.
    void open(Game& game);
    /// Carries out the hotkeys, and hands the rest to the overlay.
    void handle_input(Game& game);
    /// Gives the game its input back. `game` is null if nothing was ever presented.
    void close(Game* game);

    Overlay& overlay() { return *overlay_; }
    bool hides_pointer() const { return input_ && input_->hides_pointer(); }

    std::deque<Screenshot> screenshots;  ///< asked for, and not yet taken

private:
    /// False if the key means nothing to us.
    bool press(Game& game, const KeyChord& chord);

    NativeWindow native_;
    std::unique_ptr<Input> input_;
    std::optional<Overlay> overlay_;
};

}  // namespace gloam::layer
