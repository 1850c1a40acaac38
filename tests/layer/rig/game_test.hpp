#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <memory>

#include "base/error.hpp"
#include "io/image_file.hpp"
#include "layer/rig/checks.hpp"
#include "layer/rig/process.hpp"
#include "layer/shim/state.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace gloam::test {

// Looks, without their `format` line.
inline const std::string half_light = "[[effect]]\ntype = 'color_correction'\nexposure = -1\n";
inline const std::string quarter_light = "[[effect]]\ntype = 'color_correction'\nexposure = -2\n";
inline const std::string show_depth = "[[effect]]\ntype = 'debug_view'\nshow = 'depth'\n";

inline const std::filesystem::path build_folder = GLOAM_BUILD_FOLDER;

/// Asks until the answer is yes or the time is up, and gives the last answer.
testing::AssertionResult eventually(const std::function<testing::AssertionResult()>& condition,
                                    std::chrono::seconds patience = std::chrono::seconds(30));

/// A game on an X server of its own, with a scratch home folder. Below gloam are synchronization validation and the
/// shim. Any validation message, leaked object or semaphore that is reused early fails the test.
class GameTest : public testing::Test {
protected:
    GameTest();
    ~GameTest() override;
    void TearDown() override;

    /// Replaces look.toml by renaming, as editors do.
    void save_look(const std::string& look) const;
    void save_settings(const std::string& settings) const;

    /// Starts the scripted client with `words`, under `gloam run` with `look`.
    void play(const std::string& look, const std::string& words = "");
    /// Starts the scripted client behind any launcher, or none.
    void start_client(const std::string& launcher, const std::string& words = "");
    void start(const std::string& command);
    /// Waits for the game to end, and returns its status.
    int finish();
    /// Kills a game that is still running. Some hang if they are asked to stop, and zink leaks objects.
    void stop();
    /// Another process on the same screen.
    std::unique_ptr<Process> spawn(const std::string& command) const;

    /// Gives the client a command, and returns its answer. Throws if it has died.
    std::string tell(const std::string& command);
    GameFrame read(int window = 0);
    /// What ten frames submit.
    shim::Work ten_frames();

    /// These draw frames until it is so.
    testing::AssertionResult shows(const Check& check, int window = 0);
    testing::AssertionResult says(const std::string& text);

    void xdotool(const std::string& arguments) const;
    /// Presses and releases at once.
    void tap(const std::string& key) const { xdotool("key --delay 0 " + key); }
    /// Taps a key, and waits for the new file.
    std::filesystem::path screenshot(const std::string& key, const std::string& extension);

    std::string errors() const;

    ScratchFolder home;
    shim::State& shim;
    /// From the top down.
    std::string layers = "VK_LAYER_KHRONOS_validation:VK_LAYER_GLOAM_test_shim";
    /// Parts of the validation messages that the game causes without gloam too.
    std::vector<std::string> own_faults;
    std::unique_ptr<Process> game;

private:
    Process server_;
    std::string display_;
    bool is_scripted_ = false;
    std::optional<GameFrame> last_frame_;
};

/// A test for each of several lists of the client's words.
class GameVariants : public GameTest, public testing::WithParamInterface<std::string> {
public:
    static std::string name(const testing::TestParamInfo<std::string>& info);

protected:
    static bool has(const std::string& word) { return GetParam().contains(word); }
};

}  // namespace gloam::test
