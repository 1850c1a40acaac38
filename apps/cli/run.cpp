#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/file.hpp"
#include "base/text.hpp"
#include "common.hpp"
#include "game_server.hpp"
#include "host/look_file.hpp"
#include "link/protocol.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;

void prepare_environment(const RunOptions& options) {
    const std::string data = layer_data_folder().string();
    if (installed_layers().empty()) fail("the layer is not in {}; build or install gloam again", data);
    // The loader looks for layers below each of these folders, and Steam's container brings in those that it finds.
    const char* known = std::getenv("XDG_DATA_DIRS");
    const std::string others = known != nullptr && *known != '\0' ? known : "/usr/local/share:/usr/share";
    if (std::ranges::count(split(others, ':'), data) == 0) setenv("XDG_DATA_DIRS", (data + ':' + others).c_str(), 1);
    setenv("GLOAM_LAYER", "1", 1);
    if (options.no_depth) setenv(link::no_depth_variable, "1", 1);
    if (!options.signal.encoding_name().empty())
        setenv(link::encoding_variable, options.signal.encoding_name().c_str(), 1);
    if (options.verbose) setenv(link::verbose_variable, "1", 1);
    if (!options.opengl) return;

    setenv("MESA_LOADER_DRIVER_OVERRIDE", "zink", 1);
    setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
    // zink takes lavapipe only if it is told to.
    if (VulkanInstance().choose_device("").properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
}

pid_t start(std::vector<std::string> command, const sigset_t& signal_mask) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &signal_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t game = 0;
    const int error = posix_spawnp(&game, arguments[0], nullptr, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) fail("cannot start {}: {}", command[0], std::strerror(error));
    return game;
}

/// A launcher may end before its game, so this also waits for what the command left running, until a game has come
/// and gone. It passes on requests to stop.
int wait_for(pid_t command, const GameServer& server, const sigset_t& signals) {
    std::optional<int> result;
    while (true) {
        int status = 0;
        pid_t ended = 0;
        while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
            if (ended == command) result = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
        if (result && !server.has_a_game() && (ended < 0 || server.has_seen_a_game())) return *result;

        const timespec pause{.tv_nsec = result ? 20'000'000 : 900'000'000};
        const int signal = sigtimedwait(&signals, nullptr, &pause);
        if (signal <= 0 || signal == SIGCHLD) continue;
        if (result) return *result;
        kill(command, signal);
    }
}

}  // namespace

fs::path layer_data_folder() {
    const fs::path program_folder = fs::read_symlink("/proc/self/exe").parent_path();
    const fs::path in_build = program_folder / "share/gloam";
    return fs::exists(in_build) ? in_build : (program_folder / GLOAM_DATA_FROM_PROGRAM).lexically_normal();
}

std::vector<int> installed_layers() {
    std::vector<int> bits;
    for (const int width : {64, 32}) {
        if (fs::exists(layer_data_folder() / fmt::format("vulkan/implicit_layer.d/gloam_{}.json", width)))
            bits.push_back(width);
    }
    return bits;
}

int run_game(const RunOptions& options) {
    // Blocked before any thread starts, so that only wait_for() sees them.
    sigset_t signals;
    sigset_t original;
    sigemptyset(&signals);
    for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, &original);
    std::signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    prepare_environment(options);
    const bool is_file = !options.look.empty() && !is_bare_name(options.look);
    const GameServer server(is_file ? fs::absolute(Look{}.resolve(options.look)).lexically_normal().string()
                                    : options.look);
    setenv(link::socket_variable, server.socket_path().c_str(), 1);
    const int status = wait_for(start(options.command, original), server, signals);
    if (!server.has_seen_a_game()) {
        print_notes(
            {"nothing was shown through Vulkan. For an OpenGL game add --opengl; for a 32-bit game see gloam doctor"});
    }
    return status;
}

}  // namespace gloam::cli
