#include "base/pending_file.hpp"

#include <random>

#include "base/error.hpp"

namespace gloam {
namespace fs = std::filesystem;

PendingFile::PendingFile(fs::path path) : path_(std::move(path)) {
    // Renaming over a link would replace the link and leave the file that it names as it was.
    std::error_code error;
    target_ = fs::is_symlink(path_, error) ? fs::weakly_canonical(path_) : path_;
    if (fs::exists(target_, error) && !fs::is_regular_file(target_, error))
        fail("{}: cannot write: not a regular file", path_.string());
    temporary_ = target_.parent_path() / fmt::format(".gloam-{:08x}.part", std::random_device{}());
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void PendingFile::commit() {
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) fail("{}: cannot write: {}", path_.string(), error.message());
    temporary_.clear();
}

}  // namespace gloam
