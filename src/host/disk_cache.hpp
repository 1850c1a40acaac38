#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gloam {

/// Bytes by key, in one file each. It only ever saves time: an entry that is damaged, or cannot be written, is
/// an entry that is not there. Processes can share it.
class DiskCache {
public:
    /// An empty path keeps nothing.
    explicit DiskCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// $XDG_CACHE_HOME/gloam, or ~/.cache/gloam.
    static std::filesystem::path default_folder();

    /// Empty if there is no sound entry.
    std::string fetch(std::string_view key) const;
    /// False if it could not be kept.
    bool store(std::string_view key, std::string_view bytes) const;

private:
    std::filesystem::path folder_;
};

}  // namespace gloam
