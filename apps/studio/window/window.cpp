#include "window/window.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "gpu/device.hpp"

namespace gloam::studio {
namespace {

constexpr float nowhere = -1e7f;  // to ImGui, the pointer is then not there

[[noreturn]] void fail_with_cause(std::string_view action) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail("cannot {}: {}", action, cause != nullptr ? cause : "the desktop refused");
}

void connect_keys(ImGuiIO& io) {
    constexpr std::array<int, ImGuiKey_COUNT> keys = {
        GLFW_KEY_TAB,       GLFW_KEY_LEFT,  GLFW_KEY_RIGHT,  GLFW_KEY_UP,       GLFW_KEY_DOWN,   GLFW_KEY_PAGE_UP,
        GLFW_KEY_PAGE_DOWN, GLFW_KEY_HOME,  GLFW_KEY_END,    GLFW_KEY_INSERT,   GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE,
        GLFW_KEY_SPACE,     GLFW_KEY_ENTER, GLFW_KEY_ESCAPE, GLFW_KEY_KP_ENTER, GLFW_KEY_A,      GLFW_KEY_C,
        GLFW_KEY_V,         GLFW_KEY_X,     GLFW_KEY_Y,      GLFW_KEY_Z};
    std::ranges::copy(keys, io.KeyMap);
    io.GetClipboardTextFn = [](void*) { return glfwGetClipboardString(nullptr); };
    io.SetClipboardTextFn = [](void*, const char* text) { glfwSetClipboardString(nullptr, text); };
}

Window& owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

Window::Window(Extent size, std::optional<float> scale) : fixed_scale_(scale) {
    if (glfwInit() == GLFW_FALSE) fail_with_cause("reach the desktop");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scale ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "gloam");  // as the desktop entry is called
    handle_ = glfwCreateWindow(size.width * scale.value_or(1), size.height * scale.value_or(1), "gloam studio", nullptr,
                               nullptr);
    if (handle_ == nullptr) fail_with_cause("open a window");
    glfwSetWindowSizeLimits(handle_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    connect_keys(ImGui::GetIO());
    listen();
}

Window::~Window() {
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).events_.push_back({Event::Motion, {x, y}});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int has_entered) {
        if (has_entered == GLFW_FALSE && !ImGui::IsAnyMouseDown())
            owner_of(handle).events_.push_back({Event::Motion, glm::vec2(nowhere)});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).events_.push_back({Event::Wheel, {x, y}});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
        if (button < ImGuiMouseButton_COUNT)
            owner_of(handle).events_.push_back({Event::Button, {}, button, action == GLFW_PRESS});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int modifiers) {
        owner_of(handle).add_key(key, action, modifiers);
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned letter) {
        owner_of(handle).events_.push_back({Event::Letter, {}, static_cast<int>(letter)});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        owner_of(handle).dropped_.append_range(std::span(paths, count));
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner_of(handle).is_damaged_ = true; });
}

void Window::add_key(int key, int action, int modifiers) {
    if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
    if (action == GLFW_PRESS) {
        // W, A, S and D are places on the keyboard, but Ctrl+Z is wherever the layout has its Z.
        const char* name = (modifiers & GLFW_MOD_CONTROL) != 0 ? glfwGetKeyName(key, 0) : nullptr;
        held_as_[key] = name != nullptr && *name >= 'a' && *name <= 'z' ? GLFW_KEY_A + *name - 'a' : key;
    }
    if (held_as_.contains(key)) events_.push_back({Event::Key, {}, held_as_[key], action == GLFW_PRESS});
}

void Window::feed_input() {
    ImGuiIO& io = ImGui::GetIO();
    const Extent size = pixels();
    io.DisplaySize = {size.width / scale(), size.height / scale()};
    // The desktop counts in pixels on X11, and in units on Wayland.
    int width = 0;
    glfwGetWindowSize(handle_, &width, nullptr);
    const float to_units = io.DisplaySize.x / static_cast<float>(std::max(width, 1));
    io.DisplayFramebufferScale = {scale(), scale()};
    const double now = glfwGetTime();
    io.DeltaTime = std::max(now - std::exchange(last_frame_, now), 1e-4);

    for (bool has_moved = false, is_full = false; !events_.empty() && !is_full; events_.pop_front()) {
        const Event& event = events_.front();
        is_full = event.kind == Event::Button || event.kind == Event::Key || event.kind == Event::Wheel;
        if (is_full && has_moved) break;
        switch (event.kind) {
            case Event::Motion: io.MousePos = {event.amount.x * to_units, event.amount.y * to_units}; break;
            case Event::Wheel: io.MouseWheel += event.amount.y; break;
            case Event::Button: io.MouseDown[event.code] = event.is_down; break;
            case Event::Key: io.KeysDown[event.code] = event.is_down; break;
            case Event::Letter: io.AddInputCharacter(event.code); break;
        }
        has_moved = true;
        if (is_full && !event.is_down && event.code < GLFW_KEY_LEFT_SHIFT) ++inputs_done_;
    }
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT];
}

void Window::wait(std::optional<double> seconds) {
    if (!events_.empty() || seconds == 0) return glfwPollEvents();
    seconds ? glfwWaitEventsTimeout(*seconds) : glfwWaitEvents();
}

void Window::wake() {
    glfwPostEmptyEvent();
}

std::span<const char* const> Window::surface_extensions() {
    std::uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr) fail_with_cause("show Vulkan in a window; see gloam doctor");
    return {names, count};
}

VkSurfaceKHR Window::make_surface(VkInstance instance) const {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    gpu::check(glfwCreateWindowSurface(instance, handle_, nullptr, &surface), "connecting the window");
    return surface;
}

Extent Window::pixels() const {
    Extent size;
    glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

float Window::scale() const {
    float screens = 1;
    glfwGetWindowContentScale(handle_, &screens, nullptr);
    // In quarters, since a screen's reported density is rarely a round number.
    return fixed_scale_.value_or(std::max(std::round(4 * screens) / 4, 1.0f));
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_full_screen(bool is_on) {
    if (is_on == windowed_.has_value()) return;
    if (!is_on) {
        const glm::ivec4 place = *std::exchange(windowed_, {});
        return glfwSetWindowMonitor(handle_, nullptr, place.x, place.y, place.z, place.w, GLFW_DONT_CARE);
    }
    glm::ivec4& place = windowed_.emplace();
    glfwGetWindowPos(handle_, &place.x, &place.y);
    glfwGetWindowSize(handle_, &place.z, &place.w);
    int count = 0;
    GLFWmonitor** screens = glfwGetMonitors(&count);
    for (GLFWmonitor* screen : std::span(screens, count)) {
        glm::ivec2 corner;
        glfwGetMonitorPos(screen, &corner.x, &corner.y);
        const GLFWvidmode& mode = *glfwGetVideoMode(screen);
        const glm::ivec2 middle = glm::ivec2(place) + glm::ivec2(place.z, place.w) / 2 - corner;
        if (middle.x < 0 || middle.y < 0 || middle.x >= mode.width || middle.y >= mode.height) continue;
        // It may be the screen that feeds a capture card, while the user works on another.
        glfwSetWindowAttrib(handle_, GLFW_AUTO_ICONIFY, GLFW_FALSE);
        return glfwSetWindowMonitor(handle_, screen, 0, 0, mode.width, mode.height, mode.refreshRate);
    }
}

bool Window::take_close_request() {
    const bool is_asked = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return is_asked;
}

bool Window::take_damage() {
    return std::exchange(is_damaged_, false);
}

std::vector<std::filesystem::path> Window::take_dropped_files() {
    return std::exchange(dropped_, {});
}

}  // namespace gloam::studio
