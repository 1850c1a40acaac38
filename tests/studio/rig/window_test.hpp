#pragma once

#include "base/error.hpp"
#include "base/file.hpp"
#include "layer/rig/process.hpp"
#include "studio/rig/screen.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

namespace gloam::test {

inline constexpr float one_code = 1.01f / 255;

/// The real studio on an X server of its own, under validation, with xdotool's mouse and keyboard.
///
/// Controls are found by name in the studio's --report. A name that ends in * matches any that starts so. Each action
/// returns once the studio has taken it and has nothing left to do. If that takes minutes, it throws.
class WindowTest : public testing::Test {
protected:
    void TearDown() override;

    void start(const std::string& arguments, Extent window = {700, 700}, int bits = 8, float scale = 1);
    /// Ctrl+Q, and then this answer if there is one. The status must be 0.
    void quit(const std::string& answer = "");
    /// Runs it in the home folder. It must succeed.
    std::string gloam(const std::string& arguments);

    /// `at` is a fraction of the control.
    void click(const std::string& name, glm::vec2 at = glm::vec2(0.5f), int button = 1);
    void hover(const std::string& name, glm::vec2 at);
    void drag(const std::string& name, glm::vec2 pixels, glm::vec2 at = glm::vec2(0.5f), int button = 1);
    void press(const std::string& keys);
    /// Holds the key down until the condition is met.
    void hold(const std::string& key, const std::function<bool()>& condition);
    /// Types it, and then Enter.
    void enter(const std::string& text);
    /// Types a number into a slider.
    void set(const std::string& name, const std::string& number, float at = 0.5f);

    void wait_until(const std::string& what, const std::function<bool()>& condition);
    /// The control's whole name.
    std::string wait_for(const std::string& name);
    /// Until the studio has nothing left to do.
    void rest();
    bool has(const std::string& name);
    /// In pixels: left, top, width and height.
    glm::vec4 area(const std::string& name);
    /// `busy`, `inputs` or `paintings`.
    int count(const std::string& what);

    /// The viewport's picture, as the X server has it.
    Image picture();
    glm::vec3 color_at(glm::vec2 fraction);
    void expect_picture(const Image& expected, float tolerance = one_code);
    void wait_for_color(glm::vec2 fraction, glm::vec3 expected, float tolerance = 2 * one_code);

    Image image(const std::string& name) const { return read_picture(home / name).pixels; }
    std::string text(const std::string& name) const { return read_file(home / name); }

    ScratchFolder home;
    bool waits_for_rest = true;

private:
    std::unique_ptr<Process> spawn(const std::string& command) const;
    /// `inputs` is how many releases the commands make.
    void xdotool(const std::string& commands, int inputs);
    std::string move_to(const std::string& name, glm::vec2 at, glm::vec2 offset = {});
    std::optional<std::pair<std::string, glm::vec4>> find(const std::string& name);

    std::unique_ptr<Process> server_;
    std::unique_ptr<Process> studio_;
    std::string display_;
    Extent screen_;
    int inputs_ = 0;
};

}  // namespace gloam::test
