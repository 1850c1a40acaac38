#include "support/files.hpp"

#include <cstdlib>
#include <random>

#include "base/error.hpp"
#include "base/file.hpp"

namespace gloam::test {
namespace fs = std::filesystem;

ScratchFolder::ScratchFolder()
    : path_(fs::temp_directory_path() / fmt::format("gloam-test-{:08x}", std::random_device{}())) {
    fs::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view text) const {
    write_file(path_ / name, text);
    return path_ / name;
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
