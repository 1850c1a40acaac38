#include "reloader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "file_commands.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

void check_file(Studio& studio, const fs::path& origin) {
    const Draft* draft = studio.project.drafts.find(origin);
    if (draft == nullptr) return;
    const bool has_edits = studio.project.is_unsaved(*draft);
    const std::optional<Draft> read = studio.project.read_changed_file(*draft);
    if (!read) return;
    const auto adopt = [&studio, read] {
        studio.project.adopt(*read);
        studio.tell("Reloaded " + read->title());
    };
    if (!has_edits) return adopt();
    // A newer question about the same file takes the place of the last.
    const std::string text =
        fmt::format("{} has changed on the disk, and you have unsaved changes to it.", read->title());
    std::erase_if(studio.questions, [&](const Question& question) { return question.text == text; });
    studio.questions.push_back({text, {{"Reload", adopt}, {"Keep mine"}}});
}

void after_travel(Studio& studio) {
    studio.tool = {};
    for (Draft* draft : studio.project.drafts.all()) {
        studio.later([&studio, origin = draft->origin] { check_file(studio, origin); });
        draft->reload_code();
    }
}

}  // namespace

Reloader::Reloader(Studio& studio)
    : studio_(studio), watcher_(studio.mailbox, [this](const FileWatcher::Paths& changed) { reload(changed); }) {}

void Reloader::follow() {
    const Viewer& viewer = studio_.viewer;
    const std::tuple now(studio_.project.version(), viewer.scene().get(), viewer.image().get(), viewer.reference.get());
    if (std::exchange(followed_, now) == now) return;
    FileWatcher::Paths paths = {studio_.image_file, studio_.depth_file};
    if (viewer.reference) paths.insert(studio_.reference_file);
    if (viewer.scene()) paths.insert_range(viewer.scene()->files);
    for (const Draft* draft : studio_.project.drafts.all()) {
        if (draft->has_file) paths.insert(draft->origin);
        paths.insert_range(draft->named_files());
    }
    paths.erase(fs::path());
    watcher_.watch(paths);
}

// Each file gets a message of its own, so that one which is broken holds up no other.
void Reloader::reload(const FileWatcher::Paths& changed) {
    Studio& studio = studio_;
    const auto is_changed = [&](const fs::path& path) { return changed.contains(path); };
    // A draft's own file reaches the picture through the draft.
    const auto is_news = [&](const fs::path& path) {
        const Draft* draft = studio.project.drafts.find(path);
        return is_changed(path) && (draft == nullptr || !draft->has_file);
    };
    for (const Draft* draft : studio.project.drafts.all()) {
        if (is_changed(draft->origin)) studio.later([&studio, origin = draft->origin] { check_file(studio, origin); });
        const std::vector<fs::path> files = draft->named_files();
        const auto file = std::ranges::find_if(files, is_news);
        if (file == files.end()) continue;
        studio.later([&studio, origin = draft->origin, name = file->filename().string()] {
            Draft* user = studio.project.drafts.find(origin);
            if (user == nullptr) return;
            user->reload_code();
            user->is_look() ? studio.viewer.reload_look_files() : studio.viewer.reload_scene();
            studio.tell("Reloaded " + name);
        });
    }
    if (studio.viewer.scene() && std::ranges::any_of(studio.viewer.scene()->files, is_news))
        studio.viewer.reload_scene();
    if (is_changed(studio.reference_file)) open_reference(studio, studio.reference_file);
    if (!is_changed(studio.image_file) && !is_changed(studio.depth_file)) return;
    studio.reader.replace([&studio, image = studio.image_file, depth = studio.depth_file](const std::stop_token&) {
        studio.later([&studio, image, frame = std::make_shared<const Frame>(read_frame(image, depth))] {
            if (image != studio.image_file) return;
            studio.viewer.replace_image(frame);
            studio.tell("Reloaded " + image.filename().string());
        });
    });
}

void undo(Studio& studio) {
    studio.project.undo();
    after_travel(studio);
}

void redo(Studio& studio) {
    studio.project.redo();
    after_travel(studio);
}

}  // namespace gloam::studio
