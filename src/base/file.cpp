#include "base/file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam {
namespace fs = std::filesystem;

void require_file(const fs::path& path) {
    std::error_code error;
    if (fs::is_regular_file(path, error)) return;
    if (fs::is_directory(path, error)) fail("{}: this is a folder, not a file", path.string());
    if (fs::exists(path, error)) fail("{}: not a regular file", path.string());

    std::vector<std::string> siblings;
    for (const auto& entry : fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", error)) {
        siblings.push_back(entry.path().filename().string());
    }
    fail("{}: no such file{}", path.string(), suggestion(path.filename().string(), siblings));
}

std::string read_file(const fs::path& path) {
    require_file(path);
    std::string text(fs::file_size(path), '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(text.data(), std::ssize(text))) fail("{}: cannot read: {}", path.string(), std::strerror(errno));
    return text;
}

void write_file(const fs::path& path, std::string_view text) {
    // Renaming over a link would replace the link and leave the file that it names as it was.
    std::error_code error;
    const fs::path target = fs::is_symlink(path, error) ? fs::weakly_canonical(path) : path;
    if (fs::exists(target, error) && !fs::is_regular_file(target, error)) {
        fail("{}: cannot write: not a regular file", path.string());
    }
    const fs::path temporary = target.parent_path() / fmt::format(".gloam-{:08x}.part", std::random_device{}());
    std::ofstream stream(temporary, std::ios::binary);
    stream << text;
    stream.close();
    if (stream) {
        fs::rename(temporary, target, error);
    } else {
        error.assign(errno, std::generic_category());
    }
    if (!stream || error) {
        const std::string cause = error.message();
        fs::remove(temporary, error);
        fail("{}: cannot write: {}", path.string(), cause);
    }
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    write_file(path, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

}  // namespace gloam
