#pragma once

#include <vulkan/vulkan_core.h>
#include <glm/vec2.hpp>

#include <deque>
#include <filesystem>
#include <map>
#include <optional>

#include "base/image.hpp"

struct GLFWwindow;

namespace gloam::studio {

/// The desktop's window, and its input as Dear ImGui wants it. Positions and sizes are in units, of `scale()` pixels.
class Window {
public:
    /// Without `scale`, it is that of the screen that the window is on.
    Window(Extent size, std::optional<float> scale);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// From any thread, ends wait().
    static void wake();
    static std::span<const char* const> surface_extensions();
    VkSurfaceKHR make_surface(VkInstance instance) const;

    Extent pixels() const;
    float scale() const;
    void set_title(const std::string& title);
    void set_full_screen(bool is_on);

    /// Until there is input, or for at most this long.
    void wait(std::optional<double> seconds);
    /// Starts a frame of the current ImGui context. Each gets at most one press or release, so that none is lost.
    void feed_input();
    bool has_more_input() const { return !events_.empty(); }
    /// How many buttons and keys have been let go, and wheel steps made. Ctrl, Shift and Alt do not count.
    int inputs_done() const { return inputs_done_; }

    bool take_close_request();
    /// Whether the desktop has lost the window's pixels since the last call.
    bool take_damage();
    std::vector<std::filesystem::path> take_dropped_files();

private:
    struct Event {
        enum Kind { Motion, Wheel, Button, Key, Letter } kind = Motion;
        glm::vec2 amount{0};
        int code = 0;
        bool is_down = false;
    };

    void listen();
    void add_key(int key, int action, int modifiers);

    GLFWwindow* handle_ = nullptr;
    std::optional<float> fixed_scale_;
    std::string title_;
    std::optional<glm::ivec4> windowed_;  ///< its place and size, while it fills the screen
    std::deque<Event> events_;
    std::map<int, int> held_as_;  ///< what each key counted as when it was pressed
    std::vector<std::filesystem::path> dropped_;
    double last_frame_ = 0;
    int inputs_done_ = 0;
    bool is_damaged_ = true;
};

}  // namespace gloam::studio
