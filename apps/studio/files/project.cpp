#include "files/project.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"

namespace gloam::studio {
namespace fs = std::filesystem;

std::vector<Draft*> Drafts::all() {
    std::vector<Draft*> list = {&look};
    if (level) list.push_back(&*level);
    for (auto& [model, edits] : materials) list.push_back(&edits);
    return list;
}

Draft* Drafts::find(const fs::path& origin) {
    const std::vector<Draft*> list = all();
    const auto found = std::ranges::find(list, origin, &Draft::origin);
    return found == list.end() ? nullptr : *found;
}

void Project::changed() {
    has_open_step_ = true;
    ++version_;
}

void Project::finish_step() {
    if (!std::exchange(has_open_step_, false)) return;
    past_.push_back(std::exchange(step_start_, drafts));
    if (past_.size() > most_steps) past_.pop_front();
    future_.clear();
}

void Project::travel(std::deque<Drafts>& from, std::deque<Drafts>& to) {
    finish_step();
    if (from.empty()) return;
    to.push_back(std::exchange(drafts, std::move(from.back())));
    from.pop_back();
    step_start_ = drafts;
    ++version_;
}

void Project::undo() {
    travel(past_, future_);
}

void Project::redo() {
    travel(future_, past_);
}

std::vector<Drafts*> Project::all_times() {
    std::vector<Drafts*> times = {&drafts, &step_start_};
    for (std::deque<Drafts>* steps : {&past_, &future_}) {
        for (Drafts& step : *steps) times.push_back(&step);
    }
    return times;
}

void Project::remember(const Draft& draft) {
    stored_[draft.origin] = {draft.text, draft.meaning()};
    ++version_;
}

void Project::open_look(Draft look) {
    remember(look);
    drafts.look = std::move(look);
    changed();
}

void Project::open_level(std::optional<Draft> level) {
    if (level) remember(*level);
    drafts.level = std::move(level);
    drafts.materials.clear();
    step_start_ = drafts;
    past_.clear();
    future_.clear();
    has_open_step_ = false;
    ++version_;
}

Draft& Project::materials_of(const fs::path& model) {
    if (!drafts.materials.contains(model)) {
        const Draft read = Draft::of_materials(model);
        remember(read);
        // Undoing past this moment must bring back what the file held, even after it has been saved over.
        for (Drafts* time : all_times()) time->materials.emplace(model, read);
    }
    return drafts.materials.at(model);
}

const std::vector<fs::path>& Project::unsaved() {
    if (std::exchange(unsaved_version_, version_) == version_) return unsaved_;
    unsaved_.clear();
    for (const Draft* draft : drafts.all()) {
        if (!draft->is_automatic && draft->meaning() != stored_[draft->origin].meaning)
            unsaved_.push_back(draft->origin);
    }
    return unsaved_;
}

bool Project::is_unsaved(const Draft& draft) {
    return std::ranges::contains(unsaved(), draft.origin);
}

void Project::save(const fs::path& origin, const fs::path& path) {
    Draft* draft = drafts.find(origin);
    if (draft == nullptr) return;
    if (path == origin) {
        const std::string text = draft->rewritten();
        write_file(path, text);
        stored_[path] = {text, draft->meaning()};
        ++version_;
        return;
    }
    if (drafts.find(path) != nullptr) fail("{}: it is open as something else; choose another name", path.string());
    const Draft moved = draft->moved_to(path);
    write_file(path, moved.text);
    remember(moved);
    // The history goes with it, or saving after an undo would write to the old file.
    const fs::path old_origin = origin;  // NOLINT(performance-unnecessary-copy-initialization): it may be the draft's
    for (Drafts* time : all_times()) {
        Draft* then = time->find(old_origin);
        try {
            if (then != nullptr) *then = then->moved_to(path);
        } catch (const Error&) {
            *then = moved;  // that step names a file which is not there
        }
    }
}

std::optional<Draft> Project::read_changed_file(const Draft& draft) {
    if (!draft.has_file || !fs::exists(draft.origin)) return {};
    std::string text = read_file(draft.origin);
    if (text == stored_[draft.origin].text) return {};
    Draft read = draft.with_text(std::move(text));
    remember(read);
    return read;
}

void Project::adopt(const Draft& draft) {
    Draft* open = drafts.find(draft.origin);
    if (open == nullptr) return;
    *open = draft;
    changed();
}

}  // namespace gloam::studio
