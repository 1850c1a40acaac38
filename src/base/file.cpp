#include "base/file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "base/error.hpp"
#include "base/pending_file.hpp"
#include "base/text.hpp"

namespace gloam {
namespace fs = std::filesystem;

bool is_bare_name(std::string_view name_or_path) {
    return name_or_path.find_first_of("./\\") == std::string_view::npos;
}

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
    PendingFile file(path);
    std::ofstream stream(file.temporary(), std::ios::binary);
    stream << text;
    stream.close();
    if (!stream) fail("{}: cannot write: {}", path.string(), std::strerror(errno));
    file.commit();
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    write_file(path, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

}  // namespace gloam
