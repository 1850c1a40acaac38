#include "host/disk_cache.hpp"

#include "base/digest.hpp"
#include "base/file.hpp"
#include "base/user_folders.hpp"

namespace gloam {
namespace {

constexpr std::size_t digest_length = 32;

std::string digest(std::string_view bytes) {
    return Digest().add(bytes).text();
}

}  // namespace

std::filesystem::path DiskCache::default_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

std::string DiskCache::fetch(std::string_view key) const {
    const std::filesystem::path path = folder_ / digest(key);
    std::error_code ignored;
    if (folder_.empty() || !std::filesystem::exists(path, ignored)) return {};
    try {
        // Drivers trust what they are given, so each entry starts with the digest of the rest.
        const std::string entry = read_file(path);
        std::string bytes = entry.substr(std::min(digest_length, entry.size()));
        return entry.starts_with(digest(bytes)) ? bytes : std::string();
    } catch (const std::runtime_error&) {
        return {};
    }
}

bool DiskCache::store(std::string_view key, std::string_view bytes) const {
    if (folder_.empty()) return false;
    try {
        std::filesystem::create_directories(folder_);
        write_file(folder_ / digest(key), digest(bytes).append(bytes));
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

}  // namespace gloam
