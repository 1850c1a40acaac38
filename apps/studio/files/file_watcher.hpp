#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <thread>

#include "threads/mailbox.hpp"

namespace gloam::studio {

/// Tells of files that change, come or go. It polls, since inotify is blind to other machines' writes on a shared
/// drive, which is where a colourist saves a LUT.
class FileWatcher {
public:
    using Paths = std::set<std::filesystem::path>;

    /// `on_change` runs on the window's thread.
    FileWatcher(Mailbox& mailbox, std::function<void(const Paths&)> on_change);

    /// These, in place of those before.
    void watch(const Paths& paths);

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static Stamp stamp_of(const std::filesystem::path& path);
    Paths poll();

    std::mutex mutex_;
    std::map<std::filesystem::path, Stamp> stamps_;
    std::jthread thread_;
};

}  // namespace gloam::studio
