// Keys arrive as XInput 2 raw events on a connection of our own, so the game's event loop and grabs cannot hide them.

#include <poll.h>
#include <xcb/xcb.h>
#include <xcb/xcbext.h>
#include <xcb/xinput.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>

#include "input/input.hpp"
#include "input/library.hpp"
#include "report.hpp"
#include "session/worker.hpp"

namespace gloam::layer {
namespace {
using namespace std::chrono_literals;

struct Xcb {
#define GLOAM_CORE(name) GLOAM_IMPORT("libxcb.so.1", xcb_##name)
#define GLOAM_XINPUT(name) GLOAM_IMPORT("libxcb-xinput.so.0", xcb_input_##name)
    // clang-format off
    GLOAM_CORE(connect) GLOAM_CORE(disconnect) GLOAM_CORE(connection_has_error) GLOAM_CORE(get_file_descriptor)
    GLOAM_CORE(get_setup) GLOAM_CORE(flush) GLOAM_CORE(poll_for_event) GLOAM_CORE(generate_id) GLOAM_CORE(wait_for_reply)
    GLOAM_CORE(query_tree) GLOAM_CORE(query_pointer) GLOAM_CORE(get_input_focus) GLOAM_CORE(get_keyboard_mapping)
    GLOAM_CORE(grab_pointer) GLOAM_CORE(ungrab_pointer) GLOAM_CORE(grab_keyboard) GLOAM_CORE(ungrab_keyboard)
    GLOAM_CORE(create_pixmap) GLOAM_CORE(create_gc) GLOAM_CORE(poly_point) GLOAM_CORE(create_cursor)
    GLOAM_CORE(change_window_attributes)
    GLOAM_XINPUT(xi_query_version) GLOAM_XINPUT(xi_select_events) GLOAM_XINPUT(xi_get_selected_events)
    // clang-format on
#undef GLOAM_CORE
#undef GLOAM_XINPUT
};

struct Free {
    void operator()(void* memory) const { std::free(memory); }
};

template <class Structure>
using Reply = std::unique_ptr<Structure, Free>;

/// One of XInput's event selections: a device, and the event types as bits.
struct Selection {
    xcb_input_event_mask_t head{XCB_INPUT_DEVICE_ALL_MASTER, 1};
    std::uint32_t types = 0;
};

constexpr std::uint16_t pointer_events =
    XCB_EVENT_MASK_BUTTON_PRESS | XCB_EVENT_MASK_BUTTON_RELEASE | XCB_EVENT_MASK_POINTER_MOTION;

class X11Input : public Input {
public:
    X11Input(xcb_connection_t* game, xcb_window_t window)
        : game_(game), own_(x_.xcb_connect(nullptr, nullptr), x_.xcb_disconnect), window_(window) {
        const auto tree = reply<xcb_query_tree_reply_t>(x_.xcb_query_tree(own(), window));
        if (!tree || !reply<xcb_input_xi_query_version_reply_t>(x_.xcb_input_xi_query_version(own(), 2, 2))) {
            fail("there are no hotkeys and no overlay, since the X server cannot be reached or lacks XInput 2");
        }
        root_ = tree->root;
        const Selection keys{.types = XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_KEY_RELEASE};
        x_.xcb_input_xi_select_events(own(), root_, 1, &keys.head);
        const std::uint32_t focus_changes = XCB_EVENT_MASK_FOCUS_CHANGE;
        x_.xcb_change_window_attributes(own(), window, XCB_CW_EVENT_MASK, &focus_changes);
        make_blank_cursor();
        x_.xcb_flush(own());
        thread_ = quiet_thread([this] { guarded([this] { listen(); }); });
    }

    ~X11Input() override {
        is_stopping_ = true;
        thread_.join();
    }

    std::vector<InputEvent> poll() override {
        const std::lock_guard lock(mutex_);
        last_poll_ = std::chrono::steady_clock::now();
        return std::exchange(events_, {});
    }

    void capture(bool on) override {
        if (std::exchange(wants_capture_, on) == on) return;
        if (on) {
            take_from_game();
        } else {
            release();
            return_to_game();
        }
    }

    bool hides_pointer() const override { return is_captured_; }

private:
    xcb_connection_t* own() const { return own_.get(); }

    /// Null on an error, which is thereby kept out of the game's event queue.
    template <class Structure>
    Reply<Structure> reply(auto cookie, xcb_connection_t* connection = nullptr) const {
        xcb_generic_error_t* error = nullptr;
        void* answer = x_.xcb_wait_for_reply(connection != nullptr ? connection : own(), cookie.sequence, &error);
        std::free(error);
        return Reply<Structure>(static_cast<Structure*>(answer));
    }

    void make_blank_cursor() {
        const xcb_pixmap_t pixmap = x_.xcb_generate_id(own());
        const xcb_gcontext_t zero = x_.xcb_generate_id(own());
        const xcb_point_t origin{};
        blank_cursor_ = x_.xcb_generate_id(own());
        x_.xcb_create_pixmap(own(), 1, pixmap, root_, 1, 1);
        x_.xcb_create_gc(own(), zero, pixmap, 0, nullptr);
        x_.xcb_poly_point(own(), XCB_COORD_MODE_ORIGIN, pixmap, zero, 1, &origin);
        x_.xcb_create_cursor(own(), blank_cursor_, pixmap, pixmap, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /// False if someone else holds it.
    bool grab_pointer(xcb_connection_t* connection) const {
        const bool is_game = connection == game_;
        const auto grab = reply<xcb_grab_pointer_reply_t>(
            x_.xcb_grab_pointer(connection, is_game ? 1 : 0, window_, pointer_events, XCB_GRAB_MODE_ASYNC,
                                XCB_GRAB_MODE_ASYNC, is_game ? window_ : XCB_NONE, is_game ? XCB_NONE : blank_cursor_,
                                XCB_CURRENT_TIME),
            connection);
        return grab && grab->status == XCB_GRAB_STATUS_SUCCESS;
    }

    bool grab_keyboard(xcb_connection_t* connection) const {
        const auto grab = reply<xcb_grab_keyboard_reply_t>(
            x_.xcb_grab_keyboard(connection, connection == game_ ? 1 : 0, window_, XCB_CURRENT_TIME,
                                 XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC),
            connection);
        return grab && grab->status == XCB_GRAB_STATUS_SUCCESS;
    }

    /// A grab can be ended only by the connection that holds it, and raw events pass any grab. So we speak for the
    /// game, on its own connection, as the Vulkan driver does from this thread too.
    void take_from_game() {
        game_had_pointer_ = !grab_pointer(own());
        game_had_keyboard_ = !grab_keyboard(own());
        if (game_had_pointer_) x_.xcb_ungrab_pointer(game_, XCB_CURRENT_TIME);
        if (game_had_keyboard_) x_.xcb_ungrab_keyboard(game_, XCB_CURRENT_TIME);

        game_selections_ =
            reply<xcb_input_xi_get_selected_events_reply_t>(x_.xcb_input_xi_get_selected_events(game_, root_), game_);
        if (game_selections_ && game_selections_->num_masks > 0) {
            const auto* words = reinterpret_cast<const std::uint32_t*>(game_selections_.get() + 1);
            std::vector<std::uint32_t> muted(words, words + game_selections_->length);
            constexpr std::uint32_t raw = XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS |
                                          XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_MOTION;
            for (std::size_t i = 0; i + 1 < muted.size(); i += 1 + (muted[i] >> 16))
                muted[i + 1] &= muted[i] >> 16 > 0 ? ~raw : ~0U;
            select_for_game(muted.data());
        }
        x_.xcb_flush(game_);
        is_captured_ = !game_had_pointer_ || grab_pointer(own());
        if (game_had_keyboard_) grab_keyboard(own());
        if (const auto pointer = reply<xcb_query_pointer_reply_t>(x_.xcb_query_pointer(own(), window_))) {
            add({.kind = InputEvent::Motion, .position = {pointer->win_x, pointer->win_y}});
        }
    }

    void select_for_game(const void* selections) const {
        x_.xcb_input_xi_select_events(game_, root_, game_selections_->num_masks,
                                      static_cast<const xcb_input_event_mask_t*>(selections));
    }

    void release() {
        is_captured_ = false;
        x_.xcb_ungrab_pointer(own(), XCB_CURRENT_TIME);
        x_.xcb_ungrab_keyboard(own(), XCB_CURRENT_TIME);
        reply<xcb_get_input_focus_reply_t>(x_.xcb_get_input_focus(own()));  // until the server has done it
    }

    void return_to_game() {
        if (game_selections_ && game_selections_->num_masks > 0) select_for_game(game_selections_.get() + 1);
        if (game_had_pointer_) grab_pointer(game_);
        if (game_had_keyboard_) grab_keyboard(game_);
        x_.xcb_flush(game_);
    }

    bool is_within(xcb_window_t inner, xcb_window_t outer) const {
        while (inner != outer && inner != XCB_NONE) {
            const auto tree = reply<xcb_query_tree_reply_t>(x_.xcb_query_tree(own(), inner));
            inner = tree ? tree->parent : xcb_window_t{XCB_NONE};
        }
        return inner == outer;
    }

    bool has_focus() const {
        const auto focus = reply<xcb_get_input_focus_reply_t>(x_.xcb_get_input_focus(own()));
        xcb_window_t focused = focus ? focus->focus : xcb_window_t{XCB_NONE};
        // Without a window manager, keys go to whatever is under the pointer.
        if (focused == XCB_INPUT_FOCUS_POINTER_ROOT || focused == root_) {
            const auto pointer = reply<xcb_query_pointer_reply_t>(x_.xcb_query_pointer(own(), root_));
            focused = pointer ? pointer->child : xcb_window_t{XCB_NONE};
        }
        return focused != XCB_NONE && (is_within(window_, focused) || is_within(focused, window_));
    }

    /// The focus may have moved since the key that is being handled. Then the first such event tells where it was.
    bool had_focus() {
        const bool has_it_now = has_focus();
        read_events();
        for (const auto& event : unhandled_) {
            const int type = event->response_type & 0x7f;
            if (type != XCB_FOCUS_IN && type != XCB_FOCUS_OUT) continue;
            const auto& change = reinterpret_cast<const xcb_focus_in_event_t&>(*event);
            if (change.mode == XCB_NOTIFY_MODE_NORMAL && change.detail != XCB_NOTIFY_DETAIL_INFERIOR)
                return type == XCB_FOCUS_OUT;
        }
        return has_it_now;
    }

    void read_events() {
        while (xcb_generic_event_t* event = x_.xcb_poll_for_event(own())) unhandled_.emplace_back(event);
    }

    void on_key(std::uint8_t code, bool is_down) {
        // Asked each time, since the layout can change.
        const auto mapping = reply<xcb_get_keyboard_mapping_reply_t>(x_.xcb_get_keyboard_mapping(own(), code, 1));
        if (!mapping || mapping->length < 2) return;
        const auto* keysyms = reinterpret_cast<const xcb_keysym_t*>(mapping.get() + 1);
        const InputEvent event = modifiers_.key_event(keysyms[0], keysyms[1], is_down);
        if (is_captured_ || had_focus()) add(event);
    }

    void on_event(const xcb_generic_event_t& event) {
        const int type = event.response_type & 0x7f;
        if (type == XCB_GE_GENERIC) {
            const auto& raw = reinterpret_cast<const xcb_input_raw_key_press_event_t&>(event);
            return on_key(raw.detail, raw.event_type == XCB_INPUT_RAW_KEY_PRESS);
        }
        if (type != XCB_MOTION_NOTIFY && type != XCB_BUTTON_PRESS && type != XCB_BUTTON_RELEASE) return;
        const auto& pointer = reinterpret_cast<const xcb_button_press_event_t&>(event);
        add({.kind = InputEvent::Motion, .position = {pointer.event_x, pointer.event_y}});
        if (type == XCB_MOTION_NOTIFY) return;
        const bool is_down = type == XCB_BUTTON_PRESS;
        if (pointer.detail <= 3)
            add({.kind = InputEvent::Button,
                 .is_down = is_down,
                 .button = pointer.detail == 1 ? 0 : 4 - pointer.detail});
        if (is_down && (pointer.detail == 4 || pointer.detail == 5))
            add({.kind = InputEvent::Wheel, .position = {0, pointer.detail == 4 ? 1 : -1}});
    }

    void add(const InputEvent& event) {
        const std::lock_guard lock(mutex_);
        if (events_.size() < 1 << 16) events_.push_back(event);
    }

    bool has_game_stalled() {
        const std::lock_guard lock(mutex_);
        return std::chrono::steady_clock::now() - last_poll_ > 15s;
    }

    void listen() {
        pollfd socket{x_.xcb_get_file_descriptor(own()), POLLIN};
        while (!is_stopping_ && x_.xcb_connection_has_error(own()) == 0) {
            for (read_events(); !unhandled_.empty(); unhandled_.pop_front()) on_event(*unhandled_.front());
            // A game that hangs with the overlay open must not take the desktop's keyboard with it.
            if (is_captured_ && has_game_stalled()) release();
            ::poll(&socket, 1, 50);
        }
    }

    const Xcb x_;
    xcb_connection_t* game_;
    std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> own_;
    xcb_window_t window_;
    xcb_window_t root_ = XCB_NONE;
    xcb_cursor_t blank_cursor_ = XCB_NONE;

    bool wants_capture_ = false;
    bool game_had_pointer_ = false;
    bool game_had_keyboard_ = false;
    Reply<xcb_input_xi_get_selected_events_reply_t> game_selections_;
    std::atomic<bool> is_captured_ = false;

    std::deque<Reply<xcb_generic_event_t>> unhandled_;  ///< the listening thread's own
    Modifiers modifiers_;
    std::mutex mutex_;
    std::vector<InputEvent> events_;
    std::chrono::steady_clock::time_point last_poll_;
    std::atomic<bool> is_stopping_ = false;
    std::thread thread_;
};

}  // namespace

std::unique_ptr<Input> open_x11_input(const NativeWindow& window) {
    void* connection = window.display;
    if (window.kind == NativeWindow::Xlib)
        connection = symbol<void* (*)(void*)>("libX11-xcb.so.1", "XGetXCBConnection")(window.display);
    return std::make_unique<X11Input>(static_cast<xcb_connection_t*>(connection), window.x_window);
}

}  // namespace gloam::layer
