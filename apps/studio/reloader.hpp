#pragma once

#include "files/file_watcher.hpp"
#include "studio.hpp"

namespace gloam::studio {

/// Reads again whatever the picture is made from when it changes on the disk.
class Reloader {
public:
    explicit Reloader(Studio& studio);

    /// Once a frame.
    void follow();

private:
    void reload(const FileWatcher::Paths& changed);

    Studio& studio_;
    std::tuple<int, const Scene*, const Frame*, const Frame*> followed_;
    FileWatcher watcher_;
};

/// Steps through the history. Shaders and files are not part of it, so what a step brings back is checked against them.
void undo(Studio& studio);
void redo(Studio& studio);

}  // namespace gloam::studio
