#pragma once

#include <xcb/xcb.h>

#include "base/image.hpp"

namespace gloam::client {

/// How many events of each kind have reached the game.
struct InputCounts {
    int motion = 0;
    int raw_motion = 0;
    int buttons = 0;
    int keys = 0;
};

/// The connection to the X server. Each call returns once the server has done it.
class Desktop {
public:
    Desktop();
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    xcb_connection_t* connection() const { return connection_; }

    xcb_window_t open(int left, int top, Extent size);
    void close(xcb_window_t window);
    void resize(xcb_window_t window, Extent size);
    void focus(xcb_window_t window);
    /// Holds the mouse as SDL does for mouse look: a pointer grab, and raw motion from XInput 2.2.
    void grab(xcb_window_t window);
    InputCounts input();

private:
    void finish(xcb_void_cookie_t request);

    xcb_connection_t* connection_;
    xcb_window_t root_ = 0;
    InputCounts counts_;
};

}  // namespace gloam::client
