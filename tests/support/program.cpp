#include "support/program.hpp"

#include <sys/wait.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "support/files.hpp"

namespace gloam::test {

Outcome shell(const std::filesystem::path& folder, const std::string& command) {
    const ScratchFolder streams;
    const auto script = streams.write(
        "script", fmt::format("cd '{}'\nexport HOME=$PWD XDG_RUNTIME_DIR=$PWD PATH='{}':$PATH\nunset XDG_CACHE_HOME "
                              "XDG_CONFIG_HOME\n{}\n",
                              folder.string(), std::filesystem::path(GLOAM_PROGRAM).parent_path().string(), command));
    const int status = std::system(fmt::format("bash '{0}' > '{0}.out' 2> '{0}.err'", script.string()).c_str());
    return {WEXITSTATUS(status), read_file(streams / "script.out"), read_file(streams / "script.err")};
}

}  // namespace gloam::test
