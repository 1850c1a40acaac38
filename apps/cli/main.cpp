#include <cstdio>

#include "../studio/command_line.hpp"
#include "commands.hpp"
#include "studio.hpp"
#include "syntax/syntax.hpp"

namespace gloam::cli {
namespace {

constexpr int failure_status = 1;
constexpr int usage_status = 2;

int run(int count, char** arguments) {
    if (count > 1 && std::string_view(arguments[1]) == "studio") become_studio(arguments + 1);
    CLI::App app("Real-time HDR post-processing: a look is a text file of effects, compiled into a few GPU passes.",
                 "gloam");
    app.set_version_flag("--version", "gloam " GLOAM_VERSION);
    app.require_subcommand(0, 1);
    int status = 0;
    add_look_commands(app, {arguments, arguments + count}, status);
    add_scene_commands(app);
    add_grading_commands(app);
    studio::Options studio_options;
    studio::declare_command(*app.add_subcommand("studio"), studio_options);
    app.add_subcommand("doctor", "Check the devices, and say what to install")->callback(doctor);
    add_manual(app);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        const auto chosen = app.get_subcommands();
        std::fprintf(stderr, "gloam: %s (see gloam %s--help)\n", error.what(),
                     chosen.empty() ? "" : (chosen[0]->get_name() + ' ').c_str());
        return usage_status;
    }
    if (!app.get_subcommands().empty()) return status;
    std::fputs(app.help().c_str(), stderr);
    return usage_status;
}

}  // namespace
}  // namespace gloam::cli

int main(int count, char** arguments) {
    try {
        const int status = gloam::cli::run(count, arguments);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        std::perror("gloam: cannot write to standard output");
    } catch (const std::bad_alloc&) {
        std::fputs("gloam: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "gloam: %s\n", error.what());
    }
    return gloam::cli::failure_status;
}
