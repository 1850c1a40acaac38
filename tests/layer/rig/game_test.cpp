#include "layer/rig/game_test.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <set>
#include <sstream>
#include <thread>

#include "base/file.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr const char* synchronization = "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT";

shim::State& map_state(const ScratchFolder& folder) {
    const fs::path path = folder.write("shim", std::string(sizeof(shim::State), '\0'));
    const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
    void* memory = mmap(nullptr, sizeof(shim::State), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (memory == MAP_FAILED) fail("cannot map {}", path.string());
    return *static_cast<shim::State*>(memory);
}

void keep_for_inspection(const GameFrame& frame) {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    std::string name = fmt::format("{}.{}.png", test.test_suite_name(), test.name());
    std::ranges::replace(name, '/', '.');
    const fs::path path = build_folder / "tests/layer" / name;
    write_picture(path, {converted(side_by_side(frame.drawn, frame.presented), PixelFormat::Rgba8), Encoding::sdr()});
    fmt::print("The last frame, as drawn and as presented: {}\n", path.string());
}

}  // namespace

testing::AssertionResult eventually(const std::function<testing::AssertionResult()>& condition,
                                    std::chrono::seconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    // The pauses leave the processor to whatever is being waited for.
    for (auto pause = 2ms;; pause = std::min(2 * pause, 64ms)) {
        const testing::AssertionResult result = condition();
        if (result || std::chrono::steady_clock::now() > deadline) return result;
        std::this_thread::sleep_for(pause);
    }
}

GameTest::GameTest()
    : shim(map_state(home)),
      server_("exec Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset", home / "server.log") {
    const auto number = server_.receive();
    if (!number) fail("Xvfb did not start: {}", read_file(home / "server.log"));
    display_ = ":" + *number;
    home.write("errors.log", "");
}

GameTest::~GameTest() {
    munmap(&shim, sizeof shim);
}

void GameTest::TearDown() {
    if (game && is_scripted_) {
        EXPECT_EQ(finish(), 0);
    }
    if (!HasFailure()) return;
    fmt::print("Standard error:\n{}", errors());
    if (game) fmt::print("Standard output:\n{}", game->output().substr(0, 4000));
    if (last_frame_) keep_for_inspection(*last_frame_);
}

void GameTest::save_look(const std::string& look) const {
    home.write("look.toml", "format = 1\n" + look);
}

void GameTest::save_settings(const std::string& settings) const {
    fs::create_directories(home / ".config/gloam/games");
    home.write(".config/gloam/games/gloam_test_client.toml", "format = 1\n" + settings);
}

void GameTest::play(const std::string& look, const std::string& words) {
    save_look(look);
    start_client("gloam run --look look.toml --", words);
}

void GameTest::start_client(const std::string& launcher, const std::string& words) {
    // Hazards between submissions too. That check sees false ones with two queues, and real ones in other programs.
    std::string checks = synchronization;
    if (!words.contains("compute_present")) {
        checks += ":VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT";
    }
    start(fmt::format("VK_LAYER_ENABLES={} {} gloam_test_client {}", checks, launcher, words));
    is_scripted_ = true;
    tell("draw 1");
}

void GameTest::start(const std::string& command) {
    // Some loaders order layers as they find them, and others as they are named.
    const std::string shim_folder = build_folder / "tests/layer/shim";
    const std::string system_folders = "/usr/share/vulkan/explicit_layer.d:/usr/local/share/vulkan/explicit_layer.d";
    const std::string search =
        layers.starts_with("VK_LAYER_GLOAM") ? shim_folder + ":" + system_folders : system_folders + ":" + shim_folder;
    game = spawn(
        fmt::format("env VK_LAYER_PATH='{}' VK_INSTANCE_LAYERS={} {}=\"$HOME/shim\" VK_LAYER_CUSTOM_STYPE_LIST={}:{} "
                    "VK_LAYER_ENABLES={} {}",
                    search, layers, shim::state_variable, shim::UnknownStructure::type_number,
                    sizeof(shim::UnknownStructure), synchronization, command));
    is_scripted_ = false;
}

std::unique_ptr<Process> GameTest::spawn(const std::string& command) const {
    return std::make_unique<Process>(
        fmt::format("cd '{0}'; unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME WAYLAND_DISPLAY\n"
                    "export HOME=$PWD XDG_RUNTIME_DIR=$PWD PATH='{1}:{1}/tests/layer':$PATH DISPLAY={2}\n"
                    "export VK_LOADER_DRIVERS_SELECT='*lvp*' LIBGL_ALWAYS_SOFTWARE=1\nexec {3}",
                    home.path().string(), build_folder.string(), display_, command),
        home / "errors.log");
}

int GameTest::finish() {
    const int status = game->finish();
    std::istringstream lines(game->output() + errors());
    std::set<std::string> kinds;
    for (std::string line; std::getline(lines, line);) {
        const auto has = [&](const std::string& part) { return line.contains(part); };
        if (!has("Validation ") || std::ranges::any_of(own_faults, has)) continue;
        if (kinds.insert(line.substr(0, line.find(' '))).second) ADD_FAILURE() << line;
    }
    EXPECT_EQ(shim.early_semaphores, 0);
    if (is_scripted_) {
        EXPECT_EQ(shim.objects, 0);
        EXPECT_EQ(shim.bytes, 0);
    }
    game.reset();
    return status;
}

void GameTest::stop() {
    kill(-game->id(), SIGKILL);
    EXPECT_EQ(finish(), 128 + SIGKILL) << "it had ended by itself";
}

std::string GameTest::tell(const std::string& command) {
    game->send(command);
    while (const auto line = game->receive()) {
        if (line->starts_with("ok ")) return line->substr(3);
    }
    fail("the game died at '{}'", command);
}

GameFrame GameTest::read(int window) {
    Extent size;
    std::istringstream(tell(fmt::format("read {} frame", window))) >> size.width >> size.height;
    const std::string file = read_file(home / "frame");
    GameFrame frame{{size, PixelFormat::Rgba32f}, {size, PixelFormat::Rgba32f}};
    const std::size_t half = frame.drawn.bytes().size();
    std::memcpy(frame.drawn.bytes().data(), file.data(), half);
    std::memcpy(frame.presented.bytes().data(), file.data() + half, half);
    last_frame_ = frame;
    return frame;
}

shim::Work GameTest::ten_frames() {
    shim.work = {};
    shim.submits = 0;
    tell("draw 10");
    return shim.work;
}

testing::AssertionResult GameTest::shows(const Check& check, int window) {
    return eventually([&] { return check(read(window)); });
}

testing::AssertionResult GameTest::says(const std::string& text) {
    return eventually([&] {
        tell("draw 1");
        std::istringstream lines(errors());
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("gloam: ") && line.contains(text)) return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << "no message has '" << text << "'";
    });
}

void GameTest::xdotool(const std::string& arguments) const {
    if (spawn("xdotool " + arguments)->finish() != 0) fail("xdotool {} failed", arguments);
}

fs::path GameTest::screenshot(const std::string& key, const std::string& extension) {
    const fs::path folder = home / "Pictures/gloam";
    fs::remove_all(folder);
    tap(key);
    fs::path found;
    const auto is_saved = eventually([&] {
        if (is_scripted_) tell("draw 1");
        std::error_code missing;
        for (const auto& entry : fs::directory_iterator(folder, missing)) {
            if (entry.path().extension() == extension) found = entry;
        }
        return testing::AssertionResult(!found.empty());
    });
    if (!is_saved) fail("{} saved no {} file", key, extension);
    return found;
}

std::string GameTest::errors() const {
    return read_file(home / "errors.log");
}

std::string GameVariants::name(const testing::TestParamInfo<std::string>& info) {
    std::string name = info.param.empty() ? "plain" : info.param;
    std::ranges::replace(name, ' ', '_');
    return name;
}

}  // namespace gloam::test
