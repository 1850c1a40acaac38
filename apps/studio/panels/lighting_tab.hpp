#pragma once

#include "studio.hpp"
#include "window/sprite.hpp"

namespace gloam::studio {

/// The sky and sun, the exposure, and what a render is checked against.
class LightingTab {
public:
    explicit LightingTab(Mailbox& mailbox) : painter_(mailbox, Worker::Priority::Low) {}

    void draw(Studio& studio);
    /// The dialog that captures a preset, while it is open.
    void draw_dialog(Studio& studio);
    bool is_busy() const { return painter_.is_busy(); }

private:
    void list_presets(Studio& studio);
    void draw_presets(Studio& studio);
    void capture(Studio& studio, const std::string& name);

    std::vector<std::string> names_;
    std::map<std::string, Sprite> thumbnails_;
    int listed_in_frame_ = -2;
    std::optional<std::string> capture_name_;
    Worker painter_;
};

}  // namespace gloam::studio
