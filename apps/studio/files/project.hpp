#pragma once

#include <deque>

#include "files/draft.hpp"

namespace gloam::studio {

/// All that can be edited.
struct Drafts {
    Draft look = Draft::of_automatic_look({});
    std::optional<Draft> level;
    std::map<std::filesystem::path, Draft> materials;  ///< by model

    std::vector<Draft*> all();
    /// Null if none has this origin.
    Draft* find(const std::filesystem::path& origin);
};

/// The open files, with one history for all of them. Edit the drafts in place, and then call changed().
class Project {
public:
    static constexpr std::size_t most_steps = 200;

    Drafts drafts;

    void changed();
    /// Counts changes of any kind, saving included.
    int version() const { return version_; }

    /// Makes one step of the changes since the last call, such as those of a whole drag.
    void finish_step();
    bool can_undo() const { return !past_.empty() || has_open_step_; }
    bool can_redo() const { return !future_.empty() && !has_open_step_; }
    void undo();
    void redo();

    /// It can be undone.
    void open_look(Draft look);
    /// Closes the materials, and starts the history again.
    void open_level(std::optional<Draft> level);
    /// Reads them if this is the first time.
    Draft& materials_of(const std::filesystem::path& model);

    /// The origins of the drafts that differ from what was last read or saved.
    const std::vector<std::filesystem::path>& unsaved();
    bool is_unsaved(const Draft& draft);

    /// Writes the draft of this origin to `path`, which becomes its file.
    void save(const std::filesystem::path& origin, const std::filesystem::path& path);

    /// What the draft's file holds, if that is news. From then on, the draft is unsaved until it is the same.
    std::optional<Draft> read_changed_file(const Draft& draft);
    /// Puts it in place of the draft of its origin, if that is still open. It can be undone.
    void adopt(const Draft& draft);

private:
    struct Stored {
        std::string text;
        std::string meaning;
    };

    void remember(const Draft& draft);
    void travel(std::deque<Drafts>& from, std::deque<Drafts>& to);
    /// The present, and every step of the history.
    std::vector<Drafts*> all_times();

    std::map<std::filesystem::path, Stored> stored_;  ///< by origin
    std::deque<Drafts> past_;
    std::deque<Drafts> future_;
    Drafts step_start_;
    bool has_open_step_ = false;
    int version_ = 0;
    std::vector<std::filesystem::path> unsaved_;
    int unsaved_version_ = 0;
};

}  // namespace gloam::studio
