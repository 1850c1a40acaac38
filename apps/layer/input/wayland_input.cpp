// A second keyboard and pointer on the game's connection, with an event queue of our own. The compositor sends
// everything to both, so we see all of the game's input, but cannot keep any from it.

#include <linux/input-event-codes.h>
#include <sys/mman.h>
#include <wayland-client.h>
#include <xkbcommon/xkbcommon.h>

#include <algorithm>
#include <cstring>

#include "input/input.hpp"
#include "input/library.hpp"
#include "link/channel.hpp"
#include "report.hpp"

namespace gloam::layer {
namespace {

constexpr const char* client_library = "libwayland-client.so.0";

struct Wayland {
#define GLOAM_CLIENT(name) GLOAM_IMPORT(client_library, wl_##name)
#define GLOAM_XKB(name) GLOAM_IMPORT("libxkbcommon.so.0", xkb_##name)
    // clang-format off
    GLOAM_CLIENT(display_create_queue) GLOAM_CLIENT(event_queue_destroy) GLOAM_CLIENT(display_dispatch_queue_pending)
    GLOAM_CLIENT(proxy_create_wrapper) GLOAM_CLIENT(proxy_wrapper_destroy) GLOAM_CLIENT(proxy_set_queue)
    GLOAM_CLIENT(proxy_marshal_flags) GLOAM_CLIENT(proxy_add_dispatcher) GLOAM_CLIENT(proxy_destroy)
    GLOAM_CLIENT(proxy_get_class)
    GLOAM_XKB(context_new) GLOAM_XKB(context_unref) GLOAM_XKB(keymap_new_from_string) GLOAM_XKB(keymap_unref)
    GLOAM_XKB(keymap_key_get_syms_by_level)
    // clang-format on
#undef GLOAM_CLIENT
#undef GLOAM_XKB
};

class WaylandInput : public Input {
public:
    WaylandInput(wl_display* display, void* surface)
        : display_(display),
          surface_(surface),
          queue_(wl_.wl_display_create_queue(display), wl_.wl_event_queue_destroy) {
        auto* wrapper = static_cast<wl_proxy*>(wl_.wl_proxy_create_wrapper(display));
        wl_.wl_proxy_set_queue(wrapper, queue_.get());
        create(wrapper, WL_DISPLAY_GET_REGISTRY, "wl_registry", 1);
        wl_.wl_proxy_wrapper_destroy(wrapper);
    }

    ~WaylandInput() override {
        for (wl_proxy* proxy : proxies_) wl_.wl_proxy_destroy(proxy);
    }

    // The driver and the game read the socket, and that fills our queue too.
    std::vector<InputEvent> poll() override {
        wl_.wl_display_dispatch_queue_pending(display_, queue_.get());
        return std::exchange(events_, {});
    }

    void capture(bool /*on*/) override {}
    bool hides_pointer() const override { return false; }

private:
    template <class... Arguments>
    void create(wl_proxy* from, std::uint32_t request, const std::string& interface, std::uint32_t version,
                Arguments... arguments) {
        const auto* type = symbol<const wl_interface*>(client_library, (interface + "_interface").c_str());
        wl_proxy* made =
            proxies_.emplace_back(wl_.wl_proxy_marshal_flags(from, request, type, version, 0, arguments..., nullptr));
        const auto dispatch = [](const void* self, void* proxy, std::uint32_t, const wl_message* message,
                                 wl_argument* values) {
            auto* input = static_cast<WaylandInput*>(const_cast<void*>(self));
            guarded([&] { input->on_event(static_cast<wl_proxy*>(proxy), message->name, values); });
            return 0;
        };
        wl_.wl_proxy_add_dispatcher(made, dispatch, this, nullptr);
    }

    void on_event(wl_proxy* proxy, std::string_view event, const wl_argument* values) {
        const std::string_view interface = wl_.wl_proxy_get_class(proxy);
        if (interface == "wl_keyboard") return on_keyboard(event, values);
        if (interface == "wl_pointer") return on_pointer(event, values);
        if (event == "global" && values[1].s == std::string_view("wl_seat"))
            create(proxy, WL_REGISTRY_BIND, "wl_seat", 1, values[0].u, "wl_seat", 1U);
        if (event != "capabilities") return;
        const std::uint32_t added = values[0].u & ~std::exchange(capabilities_, values[0].u);
        if ((added & WL_SEAT_CAPABILITY_KEYBOARD) != 0) create(proxy, WL_SEAT_GET_KEYBOARD, "wl_keyboard", 1);
        if ((added & WL_SEAT_CAPABILITY_POINTER) != 0) create(proxy, WL_SEAT_GET_POINTER, "wl_pointer", 1);
    }

    void read_keymap(const link::FileDescriptor& file, std::size_t size) {
        void* text = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
        if (text == MAP_FAILED) return;
        xkb_context* context = wl_.xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
        keymap_.reset(wl_.xkb_keymap_new_from_string(context, static_cast<const char*>(text), XKB_KEYMAP_FORMAT_TEXT_V1,
                                                     XKB_KEYMAP_COMPILE_NO_FLAGS));
        wl_.xkb_context_unref(context);
        munmap(text, size);
    }

    std::uint32_t keysym(std::uint32_t key, xkb_level_index_t level) const {
        constexpr std::uint32_t evdev_offset = 8;
        const xkb_keysym_t* keysyms = nullptr;
        return wl_.xkb_keymap_key_get_syms_by_level(keymap_.get(), key + evdev_offset, 0, level, &keysyms) > 0
                   ? keysyms[0]
                   : 0;
    }

    // Keys come only while one of the game's surfaces has the focus, which may be the parent of ours.
    void on_keyboard(std::string_view event, const wl_argument* values) {
        if (event == "keymap") read_keymap(link::FileDescriptor(values[1].h), values[2].u);
        if (event == "leave") modifiers_ = {};
        if (event == "key" && keymap_)
            events_.push_back(modifiers_.key_event(keysym(values[2].u, 0), keysym(values[2].u, 1), values[3].u != 0));
    }

    void on_pointer(std::string_view event, const wl_argument* values) {
        const auto move_to = [&](const wl_argument* at) {
            events_.push_back(
                {.kind = InputEvent::Motion, .position = {wl_fixed_to_double(at[0].f), wl_fixed_to_double(at[1].f)}});
        };
        if (event == "enter" || event == "leave") has_pointer_ = event == "enter" && values[1].o == surface_;
        if (!has_pointer_) return;
        if (event == "enter") move_to(values + 2);
        if (event == "motion") move_to(values + 1);
        if (event == "button" && values[2].u - BTN_LEFT < 3) {
            events_.push_back({.kind = InputEvent::Button,
                               .is_down = values[3].u != 0,
                               .button = static_cast<int>(values[2].u - BTN_LEFT)});
        }
        if (event == "axis" && values[1].u == WL_POINTER_AXIS_VERTICAL_SCROLL) {
            events_.push_back({.kind = InputEvent::Wheel, .position = {0, wl_fixed_to_double(values[2].f) / -10}});
        }
    }

    const Wayland wl_;
    wl_display* display_;
    void* surface_;
    std::unique_ptr<wl_event_queue, void (*)(wl_event_queue*)> queue_;
    std::unique_ptr<xkb_keymap, void (*)(xkb_keymap*)> keymap_{nullptr, wl_.xkb_keymap_unref};
    std::vector<wl_proxy*> proxies_;
    std::uint32_t capabilities_ = 0;
    bool has_pointer_ = false;
    Modifiers modifiers_;
    std::vector<InputEvent> events_;
};

}  // namespace

std::unique_ptr<Input> open_wayland_input(const NativeWindow& window) {
    return std::make_unique<WaylandInput>(static_cast<wl_display*>(window.display), window.wayland_surface);
}

}  // namespace gloam::layer
