#include "base/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <vector>

#include "base/error.hpp"

namespace gloam {
namespace {
namespace fs = std::filesystem;

/// Keeps two processes from mixing their files in one folder.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder) : file_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
        flock(file_, LOCK_EX);
    }
    ~FolderLock() { close(file_); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int file_;
};

}  // namespace

void write_folder(const fs::path& folder, std::string_view manifest, const std::function<void(const fs::path&)>& fill) {
    const fs::path draft = folder / fmt::format(".gloam-{:08x}.part", std::random_device{}());
    std::error_code error;
    const bool is_new = !fs::exists(folder, error);
    if (!is_new && !fs::is_directory(folder, error)) fail("{}: this is a file, not a folder", folder.string());
    fs::create_directories(draft, error);
    if (error) fail("{}: cannot write: {}", folder.string(), error.message());
    try {
        fill(draft);
        std::vector<fs::path> names;
        for (const fs::directory_entry& file : fs::directory_iterator(draft)) names.push_back(file.path().filename());
        std::ranges::partition(names, [&](const fs::path& name) { return name != manifest; });
        const FolderLock lock(folder);
        const bool is_ours = fs::exists(folder / manifest);
        for (const fs::path& name : names) {
            if (!fs::exists(folder / name) || (is_ours && fs::is_regular_file(folder / name))) continue;
            fail("{}: gloam did not write this, and would replace it; choose another folder", (folder / name).string());
        }
        for (const fs::path& name : names) fs::rename(draft / name, folder / name);
    } catch (...) {
        fs::remove_all(draft, error);
        if (is_new) fs::remove(folder, error);
        throw;
    }
    fs::remove(draft, error);
}

}  // namespace gloam
