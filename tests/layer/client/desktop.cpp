#include "layer/client/desktop.hpp"

#include <xcb/xinput.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "base/error.hpp"

namespace gloam::client {
namespace {

constexpr std::uint32_t pointer_events =
    XCB_EVENT_MASK_POINTER_MOTION | XCB_EVENT_MASK_BUTTON_PRESS | XCB_EVENT_MASK_BUTTON_RELEASE;

template <class Reply>
auto owned(Reply* reply) {
    return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
}

}  // namespace

Desktop::Desktop() : connection_(xcb_connect(nullptr, nullptr)) {
    if (xcb_connection_has_error(connection_) != 0) fail("cannot reach the X server");
    root_ = xcb_setup_roots_iterator(xcb_get_setup(connection_)).data->root;
}

Desktop::~Desktop() {
    xcb_disconnect(connection_);
}

void Desktop::finish(xcb_void_cookie_t request) {
    if (const auto error = owned(xcb_request_check(connection_, request))) fail("X error {}", error->error_code);
}

xcb_window_t Desktop::open(int left, int top, Extent size) {
    const xcb_window_t window = xcb_generate_id(connection_);
    const std::uint32_t events = pointer_events | XCB_EVENT_MASK_KEY_PRESS | XCB_EVENT_MASK_KEY_RELEASE;
    xcb_create_window(connection_, XCB_COPY_FROM_PARENT, window, root_, left, top, size.width, size.height, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK, &events);
    finish(xcb_map_window_checked(connection_, window));
    return window;
}

void Desktop::close(xcb_window_t window) {
    xcb_destroy_window(connection_, window);
    xcb_flush(connection_);
}

void Desktop::resize(xcb_window_t window, Extent size) {
    const std::array sides = {size.width, size.height};
    finish(xcb_configure_window_checked(connection_, window, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                                        sides.data()));
}

void Desktop::focus(xcb_window_t window) {
    finish(xcb_set_input_focus_checked(connection_, XCB_INPUT_FOCUS_POINTER_ROOT, window, XCB_CURRENT_TIME));
}

void Desktop::grab(xcb_window_t window) {
    owned(xcb_input_xi_query_version_reply(connection_, xcb_input_xi_query_version(connection_, 2, 2), nullptr));
    const struct {
        xcb_input_event_mask_t head{XCB_INPUT_DEVICE_ALL_MASTER, 1};
        std::uint32_t events = XCB_INPUT_XI_EVENT_MASK_RAW_MOTION;
    } selection;
    finish(xcb_input_xi_select_events_checked(connection_, root_, 1, &selection.head));
    const auto request = xcb_grab_pointer(connection_, 1, window, pointer_events, XCB_GRAB_MODE_ASYNC,
                                          XCB_GRAB_MODE_ASYNC, window, XCB_NONE, XCB_CURRENT_TIME);
    const auto reply = owned(xcb_grab_pointer_reply(connection_, request, nullptr));
    if (!reply || reply->status != XCB_GRAB_STATUS_SUCCESS) fail("cannot grab the pointer");
}

InputCounts Desktop::input() {
    finish(xcb_no_operation_checked(connection_));
    while (const auto event = owned(xcb_poll_for_event(connection_))) {
        switch (event->response_type & 0x7f) {
            case 0: fail("X error {}", reinterpret_cast<xcb_generic_error_t*>(event.get())->error_code);
            case XCB_MOTION_NOTIFY: ++counts_.motion; break;
            case XCB_GE_GENERIC: ++counts_.raw_motion; break;
            case XCB_BUTTON_PRESS: ++counts_.buttons; break;
            case XCB_KEY_PRESS: ++counts_.keys; break;
            default: break;
        }
    }
    return counts_;
}

}  // namespace gloam::client
