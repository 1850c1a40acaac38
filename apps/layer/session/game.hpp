#pragma once

#include "look/look.hpp"
#include "session/remote.hpp"
#include "session/worker.hpp"

namespace gloam::layer {

/// What all of a game's windows share: its look, its settings, and what to tell the player.
/// Callers hold `mutex`, except where a function says otherwise. Nothing that waits is done while it is held.
class Game {
public:
    using Clock = std::chrono::steady_clock;

    struct Notice {
        std::string text;
        bool is_problem = false;
        Clock::time_point until;
    };

    Game();

    // Without the mutex:
    /// Waits until no job refers to any device.
    void finish_jobs();
    void shut_down();

    /// Runs on the worker, without the mutex. What it throws is shown to the player.
    void in_background(std::function<void(Remote&)> job);

    void say(const std::string& text);
    void complain(const std::string& text);
    /// Only with --verbose.
    void detail(const std::string& text) const;
    const std::vector<Notice>& notices();

    void switch_look(const std::string& name);
    void next_look();
    void refresh_look_names();
    /// In place, or as a new file if there is a `title`.
    void save_look(const std::string& title);
    void look_edited();
    /// For comparing: it is no edit of the look.
    void toggle_luts();
    void settings_changed();

    std::mutex mutex;
    const bool is_verbose;
    const Catalog catalog;
    Effect settings;
    bool is_enabled = true;
    bool are_luts_on = true;

    /// The last good look.
    Look look;
    std::string look_name;
    bool is_edited = false;
    std::uint64_t look_version = 0;   ///< counts changes that may alter the graph
    std::uint64_t files_version = 0;  ///< counts loads of a look that names files
    std::string problem;              ///< why the look that was asked for is not the one that shows
    std::vector<std::string> look_names;

private:
    /// Loads the look if it is another one, or was saved, and saves the settings once they are at rest.
    void keep_current(Remote& remote);
    void run_job(const std::function<void(Remote&)>& job);
    void load(Remote& remote, const std::string& name, bool may_keep_edits);
    void save_settings(Remote& remote);

    Remote remote_;
    Worker worker_;
    std::vector<Notice> notices_;

    std::string look_text_;
    std::filesystem::path look_origin_;
    std::string look_stamp_;  ///< the name and the state of its files, as of the last attempt to load
    bool is_file_broken_ = false;

    std::optional<std::string> settings_text_;  ///< none if the file could not be read, and so must not be written
    std::optional<Clock::time_point> settings_due_;
};

}  // namespace gloam::layer
