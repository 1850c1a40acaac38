#pragma once

#include "preview/viewer.hpp"
#include "view/projection.hpp"

namespace gloam::studio {

enum class Tab { Look, Lighting, Materials, Level };

/// What the next click in the picture does.
struct Tool {
    enum Kind { Select, Focus, Region, Place } kind = Select;
    std::size_t effect = 0;      ///< to focus, or to give the region
    Rows corners;                ///< of the region so far
    std::optional<Effect> item;  ///< to place
};

/// Something that the user must answer before going on.
struct Question {
    struct Answer {
        std::string label;
        std::function<void()> action;
    };

    std::string text;
    std::vector<Answer> answers;  ///< Escape gives the last
};

struct FileRequest {
    std::string title;
    std::filesystem::path start;          ///< a folder, or to save, the file to suggest
    std::vector<std::string> extensions;  ///< of the files to list; the first is added to a name that has none
    bool saves = false;
    std::function<void(const std::filesystem::path&)> then;
};

/// The state that the panels share. It belongs to the window's thread.
struct Studio {
    /// All pictures are made on `work_device`.
    Studio(OwnDevice& work_device, LocalServices& work_services, Mailbox& messages)
        : device(work_device),
          services(work_services),
          mailbox(messages),
          viewer(device, services, mailbox),
          reader(mailbox),
          writer(mailbox) {}

    /// Runs it before the next frame, where it can disturb no panel. If it throws, the user is told.
    void later(Mailbox::Message action) { mailbox.post(std::move(action)); }
    void tell(std::string text, bool is_problem = false) { notice = {std::move(text), is_problem}; }

    /// Null for an image.
    Document* level() { return project.drafts.level ? &project.drafts.level->document() : nullptr; }
    /// Null if there is none.
    Effect* selected_item() {
        return level() != nullptr && item && *item < level()->items.size() ? &level()->items[*item] : nullptr;
    }
    std::filesystem::path subject() const { return project.drafts.level ? project.drafts.level->origin : image_file; }
    Look& look() { return project.drafts.look.look(); }
    void look_changed() {
        project.drafts.look.is_automatic = false;
        project.changed();
    }

    OwnDevice& device;
    LocalServices& services;
    Mailbox& mailbox;
    Project project;
    Viewer viewer;
    std::filesystem::path image_file;
    std::filesystem::path depth_file;
    std::filesystem::path reference_file;

    Tab tab = Tab::Look;
    Tool tool;
    std::optional<std::size_t> item;  ///< of the level, which is selected
    std::size_t material = 0;         ///< of that item's model
    std::vector<std::size_t> open_effects;
    Zoom zoom;
    Probe probe{.after = 0};
    bool shows_measures = false;
    bool shows_only_picture = false;
    bool is_playing = false;
    int screen_bits = 8;

    std::pair<std::string, bool> notice;  ///< and whether it is a problem
    std::deque<Question> questions;
    std::optional<FileRequest> file_request;
    bool is_exporting = false;  ///< the dialog is open
    bool is_done = false;

    Worker reader;  ///< for what the user waits for: opening, and picking
    Worker writer;  ///< for exports and captures
};

}  // namespace gloam::studio
