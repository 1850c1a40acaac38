#include "studio/rig/window_test.hpp"

#include <sys/wait.h>

#include <fstream>
#include <sstream>
#include <thread>

namespace gloam::test {
namespace fs = std::filesystem;
using namespace std::chrono_literals;

void WindowTest::TearDown() {
    if (!HasFailure() || !server_) return;
    const fs::path shot = fs::path(GLOAM_PROGRAM).parent_path() / "tests/studio" /
                          (testing::UnitTest::GetInstance()->current_test_info()->name() + std::string(".png"));
    write_picture(shot, {read_screen(home / "Xvfb_screen0", {0, 0, screen_.width, screen_.height}), Encoding::sdr()});
    fmt::print("The screen: {}\nStandard error:\n{}", shot.string(), text("errors.log"));
}

std::unique_ptr<Process> WindowTest::spawn(const std::string& command) const {
    return std::make_unique<Process>(
        fmt::format("cd '{}'; unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME WAYLAND_DISPLAY GLOAM_DEVICE\n"
                    "export HOME=$PWD XDG_RUNTIME_DIR=$PWD PATH='{}':$PATH DISPLAY={} "
                    "VK_LOADER_DRIVERS_SELECT='*lvp*'\nexec {}",
                    home.path().string(), fs::path(GLOAM_PROGRAM).parent_path().string(), display_, command),
        home / "errors.log");
}

void WindowTest::start(const std::string& arguments, Extent window, int bits, float scale) {
    screen_ = {static_cast<int>(scale * window.width), static_cast<int>(scale * window.height)};
    server_ =
        spawn(fmt::format("Xvfb -displayfd 1 -screen 0 {}x{}x{} -fbdir . -dpi 96 -nocursor -nolisten tcp -noreset",
                          screen_.width, screen_.height, 3 * bits));
    const auto number = server_->receive();
    if (!number) fail("Xvfb did not start: {}", text("errors.log"));
    display_ = ":" + *number;
    home.write("report", "busy 1\ninputs 0\n");
    studio_ = spawn(fmt::format("env LD_PRELOAD='{}' gloam studio --validate --report report --size {}x{} {} {}",
                                bits == 10 ? GLOAM_DEEP_SCREEN : "", window.width, window.height,
                                scale == 1 ? "" : fmt::format("--scale {}", scale), arguments));
    wait_for("File");
    if (waits_for_rest) rest();
}

void WindowTest::quit(const std::string& answer) {
    waits_for_rest = false;
    xdotool("key ctrl+q", answer.empty() ? 0 : 1);
    if (!answer.empty()) xdotool(move_to(answer, glm::vec2(0.5f)) + " click 1", 0);
    EXPECT_EQ(studio_->finish(), 0) << text("errors.log");
}

std::string WindowTest::gloam(const std::string& arguments) {
    const auto process = spawn("gloam " + arguments);
    if (process->finish() != 0) fail("gloam {} failed: {}", arguments, text("errors.log"));
    return process->output();
}

void WindowTest::wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 150s;
    for (auto pause = 2ms; !condition(); pause = std::min(2 * pause, 40ms)) {
        siginfo_t end{};
        waitid(P_PID, studio_->id(), &end, WEXITED | WNOHANG | WNOWAIT);
        if (end.si_pid != 0) fail("the studio ended while the test waited for {}", what);
        if (std::chrono::steady_clock::now() > deadline) fail("waited in vain for {}", what);
        std::this_thread::sleep_for(pause);
    }
}

std::optional<std::pair<std::string, glm::vec4>> WindowTest::find(const std::string& name) {
    std::optional<std::pair<std::string, glm::vec4>> last;  // which is on top
    std::ifstream report(home / "report");
    for (std::string line; std::getline(report, line);) {
        std::istringstream words(line);
        std::string kind;
        std::string own;
        glm::vec4 place;
        if (!std::getline(words >> kind >> place.x >> place.y >> place.z >> place.w >> std::ws, own)) continue;
        if (name.ends_with('*') ? own.starts_with(name.substr(0, name.size() - 1)) : own == name) last = {own, place};
    }
    return last;
}

int WindowTest::count(const std::string& what) {
    std::ifstream report(home / "report");
    int number = 0;
    for (std::string kind; report >> kind >> number && kind != what;) {
    }
    return number;
}

bool WindowTest::has(const std::string& name) {
    return find(name).has_value();
}

std::string WindowTest::wait_for(const std::string& name) {
    std::optional<std::pair<std::string, glm::vec4>> found;
    wait_until("'" + name + "'", [&] { return (found = find(name)).has_value(); });
    return found->first;
}

glm::vec4 WindowTest::area(const std::string& name) {
    return find(wait_for(name)).value().second;
}

void WindowTest::rest() {
    wait_until("the studio to rest", [&] { return count("busy") == 0; });
}

void WindowTest::xdotool(const std::string& commands, int inputs) {
    if (spawn("xdotool " + commands)->finish() != 0) fail("xdotool {} failed", commands);
    inputs_ += inputs;
    wait_until("xdotool " + commands, [&] { return count("inputs") >= inputs_; });
    if (waits_for_rest) rest();
}

std::string WindowTest::move_to(const std::string& name, glm::vec2 at, glm::vec2 offset) {
    const glm::vec4 place = area(name);
    const glm::ivec2 pixel = glm::vec2(place) + at * glm::vec2(place.z, place.w) + offset;
    return fmt::format("mousemove {} {}", pixel.x, pixel.y);
}

void WindowTest::click(const std::string& name, glm::vec2 at, int button) {
    xdotool(fmt::format("{} mousedown {} mouseup {}", move_to(name, at), button, button), 1);
}

void WindowTest::hover(const std::string& name, glm::vec2 at) {
    xdotool(move_to(name, at), 0);
}

void WindowTest::drag(const std::string& name, glm::vec2 pixels, glm::vec2 at, int button) {
    xdotool(fmt::format("{} mousedown {} {} {} mouseup {}", move_to(name, at), button, move_to(name, at, pixels / 2.0f),
                        move_to(name, at, pixels), button),
            1);
}

void WindowTest::press(const std::string& keys) {
    xdotool("key " + keys, 1);
}

void WindowTest::hold(const std::string& key, const std::function<bool()>& condition) {
    spawn("xdotool keydown " + key)->finish();
    wait_until("the key " + key + " to act", condition);
    xdotool("keyup " + key, 1);
}

void WindowTest::enter(const std::string& text) {
    xdotool(fmt::format("type --delay 4 -- '{}'", text), std::ssize(text));
    press("Return");
}

void WindowTest::set(const std::string& name, const std::string& number, float at) {
    xdotool(move_to(name, {at, 0.5f}) + " keydown ctrl mousedown 1 mouseup 1 keyup ctrl", 1);
    enter(number);
}

Image WindowTest::picture() {
    return read_screen(home / "Xvfb_screen0", area("picture"));
}

glm::vec3 WindowTest::color_at(glm::vec2 fraction) {
    const glm::vec4 place = area("picture");
    return read_screen(home / "Xvfb_screen0", {glm::vec2(place) + fraction * glm::vec2(place.z, place.w), 1, 1})
        .at(0, 0);
}

void WindowTest::expect_picture(const Image& expected, float tolerance) {
    // The X server may still be taking the last frame.
    for (int tries = 0; tries < 50 && largest_difference(picture(), expected) > tolerance; ++tries)
        std::this_thread::sleep_for(100ms);
    EXPECT_LE(largest_difference(picture(), expected), tolerance);
}

void WindowTest::wait_for_color(glm::vec2 fraction, glm::vec3 expected, float tolerance) {
    wait_until("the colour " + testing::PrintToString(expected),
               [&] { return is_near(expected, tolerance).Matches(color_at(fraction)); });
}

}  // namespace gloam::test
