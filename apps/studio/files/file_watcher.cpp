#include "files/file_watcher.hpp"

#include "threads/worker.hpp"

namespace gloam::studio {
namespace fs = std::filesystem;

FileWatcher::FileWatcher(Mailbox& mailbox, std::function<void(const Paths&)> on_change)
    : thread_([this, &mailbox, on_change = std::move(on_change)](const std::stop_token& stop) {
          while (pause(stop, std::chrono::milliseconds(100))) {
              if (const Paths changed = poll(); !changed.empty()) mailbox.post([=] { on_change(changed); });
          }
      }) {}

FileWatcher::Stamp FileWatcher::stamp_of(const fs::path& path) {
    std::error_code missing;
    return {fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

void FileWatcher::watch(const Paths& paths) {
    const std::lock_guard lock(mutex_);
    std::erase_if(stamps_, [&](const auto& entry) { return !paths.contains(entry.first); });
    for (const fs::path& path : paths) {
        if (!stamps_.contains(path)) stamps_[path] = stamp_of(path);
    }
}

FileWatcher::Paths FileWatcher::poll() {
    std::unique_lock lock(mutex_);
    auto now = stamps_;
    lock.unlock();  // a slow drive must not hold up watch()
    for (auto& [path, stamp] : now) stamp = stamp_of(path);
    lock.lock();
    Paths changed;
    for (auto& [path, stamp] : stamps_) {
        if (now.contains(path) && std::exchange(stamp, now[path]) != now[path]) changed.insert(path);
    }
    return changed;
}

}  // namespace gloam::studio
