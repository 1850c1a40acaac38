#include "session/game.hpp"

#include <algorithm>
#include <cerrno>

#include "effects/catalog.hpp"
#include "link/protocol.hpp"
#include "look/look_edit.hpp"
#include "look/look_text.hpp"
#include "report.hpp"
#include "session/settings.hpp"

namespace gloam::layer {
namespace {
using namespace std::chrono_literals;
namespace request = link::request;

/// Under Wine the program's name is the Windows path of the .exe.
std::string game_name() {
    const std::string path = program_invocation_name;
    return path.substr(path.find_last_of("/\\") + 1);
}

/// Users' effects come from `gloam run`, since a game in a container may not see their files.
Catalog catalog_through(Remote& remote) {
    Catalog catalog = built_in_effects();
    catalog.read = [&remote](const std::filesystem::path& path) {
        return remote.ask({request::read_effect, path.string()}).at(0);
    };
    return catalog;
}

}  // namespace

Game::Game()
    : is_verbose(std::getenv(link::verbose_variable) != nullptr),
      catalog(catalog_through(remote_)),
      settings(default_settings()) {
    std::string requested;
    try {
        const link::Message reply = remote_.ask({request::hello, GLOAM_VERSION, game_name()});
        requested = reply.at(2);
        settings = parse_settings(reply[0], reply[1], settings);
        settings_text_ = reply[0];
    } catch (const std::exception& error) {
        complain(error.what());
    }
    if (!requested.empty() && (requested != settings.text("look") || !settings.is_set("look"))) {
        settings.set("look", requested);
        settings_due_ = Clock::now();
    }
    worker_.start([this] {
        if (remote_.is_there()) run_job([this](Remote& remote) { keep_current(remote); });
    });
}

void Game::finish_jobs() {
    // A long compilation ends by itself, but a wait for a stuck `gloam run` does not.
    if (!worker_.wait_for_jobs(10s)) remote_.hang_up();
    while (!worker_.wait_for_jobs(1s)) {
    }
}

void Game::shut_down() {
    in_background([this](Remote& remote) {
        if (remote.is_there()) save_settings(remote);
    });
    finish_jobs();
    worker_.stop();
}

void Game::in_background(std::function<void(Remote&)> job) {
    worker_.add([this, job = std::move(job)] { run_job(job); });
}

void Game::run_job(const std::function<void(Remote&)>& job) {
    try {
        job(remote_);
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex);
        guarded([&] { complain(error.what()); });
    }
}

void Game::say(const std::string& text) {
    std::erase_if(notices_, [](const Notice& notice) { return !notice.is_problem; });
    notices_.push_back({text, false, Clock::now() + 2s});
}

void Game::complain(const std::string& text) {
    if (std::ranges::count(notices(), text, &Notice::text) > 0) return;
    report(text);
    notices_.push_back({text, true, Clock::now() + 6s});
}

void Game::detail(const std::string& text) const {
    if (is_verbose) report(text);
}

const std::vector<Game::Notice>& Game::notices() {
    if (!notices_.empty())
        std::erase_if(notices_, [now = Clock::now()](const Notice& notice) { return notice.until < now; });
    return notices_;
}

void Game::keep_current(Remote& remote) {
    std::unique_lock lock(mutex);
    const std::string name = settings.text("look");
    const bool is_due = settings_due_ && *settings_due_ <= Clock::now();
    lock.unlock();
    if (is_due) save_settings(remote);

    const std::string stamp = name + remote.ask({request::stamp, name}).at(0);
    lock.lock();
    const std::string old_stamp = std::exchange(look_stamp_, stamp);
    lock.unlock();
    if (old_stamp != stamp) load(remote, name, !old_stamp.empty());
}

void Game::load(Remote& remote, const std::string& name, bool may_keep_edits) {
    try {
        const link::Message reply = remote.ask({request::look, name});
        Look loaded = parse_look(reply.at(0), reply.at(1), catalog);
        const std::lock_guard lock(mutex);
        std::erase_if(notices_, [&](const Notice& notice) { return notice.text == problem; });
        if (name != look_name)
            std::ranges::for_each(reply.begin() + 2, reply.end(), [&](const std::string& note) { complain(note); });
        // A saved LUT or texture must not cost the player the overlay's edits. A user's effect may have new keys.
        const auto is_users = [](const Effect& effect) { return !effect.type().file.empty(); };
        is_edited = is_edited && may_keep_edits && name == look_name && reply[0] == look_text_ &&
                    std::ranges::none_of(loaded.effects, is_users);
        if (!is_edited) look = std::move(loaded);
        look_name = name;
        look_text_ = reply[0];
        look_origin_ = reply[1];
        is_file_broken_ = false;
        problem.clear();
        ++look_version;
        if (std::ranges::any_of(look.effects, [](const Effect& effect) { return !effect.file_keys().empty(); }))
            ++files_version;
    } catch (const Error& error) {
        const std::lock_guard lock(mutex);
        problem = error.what();
        is_file_broken_ = name == look_name;
        complain(problem);
    }
}

void Game::switch_look(const std::string& name) {
    settings.set("look", name);
    look_stamp_.clear();
    is_enabled = true;
    settings_due_ = Clock::now();
}

void Game::refresh_look_names() {
    in_background([this, current = settings.text("look")](Remote& remote) {
        link::Message names = remote.ask({request::list_looks, current});
        const std::lock_guard lock(mutex);
        look_names = std::move(names);
    });
}

void Game::next_look() {
    refresh_look_names();
    in_background([this](Remote&) {
        const std::lock_guard lock(mutex);
        if (look_names.empty()) return;
        const auto current = std::ranges::find(look_names, settings.text("look"));
        const std::string next =
            current == look_names.end() || current + 1 == look_names.end() ? look_names.front() : *(current + 1);
        switch_look(next);
        say(std::filesystem::path(next).stem().string());
    });
}

void Game::save_look(const std::string& title) {
    if (is_file_broken_ && title.empty())
        return complain("the file was changed outside the game; mend it, or save under another name");
    in_background(
        [this, title, edited = look, name = look_name, text = look_text_, origin = look_origin_](Remote& remote) {
            const std::string saved =
                remote.ask({request::save_look, name, title, rewrite_look(text, origin, edited, catalog)}).at(0);
            const std::lock_guard lock(mutex);
            switch_look(saved);
            say("saved " + saved);
        });
}

void Game::look_edited() {
    is_edited = true;
    ++look_version;
    if (!is_file_broken_) problem.clear();
}

void Game::toggle_luts() {
    are_luts_on = !are_luts_on;
    ++look_version;
    say(are_luts_on ? "the LUT is on" : "the LUT is off");
}

void Game::settings_changed() {
    ++look_version;
    settings_due_ = Clock::now() + 300ms;
}

void Game::save_settings(Remote& remote) {
    std::unique_lock lock(mutex);
    if (!std::exchange(settings_due_, std::nullopt) || !settings_text_) return;
    const Effect current = settings;
    lock.unlock();
    settings_text_ = rewrite_settings(*settings_text_, current);
    remote.ask({request::save_settings, *settings_text_});
}

}  // namespace gloam::layer
