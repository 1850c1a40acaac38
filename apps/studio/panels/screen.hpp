#pragma once

#include "panels/dialogs.hpp"
#include "panels/lighting_tab.hpp"
#include "panels/measures.hpp"
#include "panels/viewport.hpp"

namespace gloam::studio {

/// Lays the panels out in the window.
class Screen {
public:
    explicit Screen(Studio& studio) : studio_(studio), lighting_(studio.mailbox) {}

    /// Within an ImGui frame.
    void draw();

    /// Whether the next frame will differ even without new input.
    bool is_moving() const { return studio_.is_playing || viewport_.is_flying(); }
    bool is_busy() const { return lighting_.is_busy(); }

private:
    void draw_tabs();
    void draw_tab();
    void draw_dialog();

    Studio& studio_;
    Viewport viewport_;
    Measures measures_;
    LightingTab lighting_;
    FileChooser file_chooser_;
    ExportDialog export_dialog_;
};

/// The subject's name, marked if anything is unsaved.
std::string subject_title(Studio& studio);

}  // namespace gloam::studio
