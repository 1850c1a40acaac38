#include <cstdio>

#include "application.hpp"
#include "base/file.hpp"
#include "command_line.hpp"

int main(int count, char** arguments) try {
    gloam::studio::Options options;
    CLI::App app("", "gloam studio");
    gloam::studio::declare_command(app, options);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        std::fprintf(stderr, "gloam: %s (see gloam studio --help)\n", error.what());
        return 2;
    }
    for (const std::string& file : options.files) gloam::require_file(file);
    gloam::studio::run(options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "gloam: %s\n", error.what());
    return 1;
}
