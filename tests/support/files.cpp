#include "support/files.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "base/file.hpp"

namespace gloam::test {
namespace fs = std::filesystem;

fs::path ScratchFolder::write(std::string_view name, std::string_view text) const {
    write_file(path() / name, text);
    return path() / name;
}

fs::path shared_data(std::string_view relative) {
    const char* root = std::getenv("GLOAM_TEST_DATA");
    return fs::absolute(root != nullptr ? root : "../shared") / relative;
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace gloam::test
