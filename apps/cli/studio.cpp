#include "studio.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/error.hpp"

namespace gloam::cli {

void become_studio(char** arguments) {
    std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("gloam-studio");
    arguments[0] = program.data();
    execv(program.c_str(), arguments);
    fail("{}: {}; build or install gloam with its studio", program, std::strerror(errno));
}

}  // namespace gloam::cli
