#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

namespace gloam {

/// What was made from some files, for as long as they stay the same and someone has asked for it lately.
template <class Type>
class FileCache {
public:
    using Made = std::shared_ptr<const Type>;

    /// `files_of` lists what it depends on.
    Made get(const std::filesystem::path& key, const auto& make, const auto& files_of) {
        Entry& entry = entries_[key];
        if (!entry.made || entry.times != times_of(files_of(*entry.made))) {
            entry.made = make();
            entry.times = times_of(files_of(*entry.made));
        }
        entry.is_used = true;
        return entry.made;
    }

    void forget_unused() {
        std::erase_if(entries_, [](const auto& entry) { return !entry.second.is_used; });
        for (auto& [key, entry] : entries_) entry.is_used = false;
    }

private:
    struct Entry {
        Made made;
        std::vector<std::filesystem::file_time_type> times;
        bool is_used = false;
    };

    static std::vector<std::filesystem::file_time_type> times_of(const std::vector<std::filesystem::path>& files) {
        std::vector<std::filesystem::file_time_type> times;
        times.reserve(files.size());
        std::error_code missing;
        for (const std::filesystem::path& file : files)
            times.push_back(std::filesystem::last_write_time(file, missing));
        return times;
    }

    std::map<std::filesystem::path, Entry> entries_;
};

}  // namespace gloam
