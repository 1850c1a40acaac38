#include "base/pending_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>

#include "base/error.hpp"

namespace gloam {
namespace {
namespace fs = std::filesystem;

/// False, with errno set, if the disk did not take it all.
bool reaches_disk(const fs::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    const bool is_stored = fsync(file) == 0 || errno == EINVAL;  // some file systems have nothing to wait for
    close(file);
    return is_stored;
}

}  // namespace

PendingFile::PendingFile(fs::path path) : path_(std::move(path)) {
    // Renaming over a link would replace the link and leave the file that it names as it was.
    std::error_code error;
    target_ = fs::is_symlink(path_, error) ? fs::weakly_canonical(path_) : path_;
    if (fs::exists(target_, error) && !fs::is_regular_file(target_, error))
        fail("{}: cannot write: not a regular file", path_.string());
    if (access(target_.c_str(), W_OK) != 0 && errno == EACCES)
        fail("{}: cannot write: it is read-only", path_.string());
    temporary_ = target_.parent_path() / fmt::format(".gloam-{:08x}.part", std::random_device{}());
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void PendingFile::commit() {
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
        // After a power cut, a rename may have lasted and the contents not.
        if (!reaches_disk(temporary_)) fail("{}: cannot write: {}", path_.string(), std::strerror(errno));
        fs::permissions(temporary_, old.permissions(), error);
    }
    fs::rename(temporary_, target_, error);
    if (error) fail("{}: cannot write: {}", path_.string(), error.message());
    temporary_.clear();
}

}  // namespace gloam
