#pragma once

// The studio's controls. Each tells ui::name_control its label, so that scripts and tests can find it.

#include <imgui.h>

#include "look/effect.hpp"
#include "ui/control_places.hpp"
#include "ui/parameter_controls.hpp"
#include "window/theme.hpp"

namespace gloam::studio {

inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

inline glm::vec2 to_glm(ImVec2 point) {
    return {point.x, point.y};
}

/// Uses the font while it lives.
struct FontScope {
    explicit FontScope(Font font) { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]); }
    ~FontScope() { ImGui::PopFont(); }
    FontScope(const FontScope&) = delete;
    FontScope& operator=(const FontScope&) = delete;
};

bool button(const std::string& label, std::string_view help = {}, float width = 0);
/// A button that is lit while `is_on`. True if it was clicked.
bool chip(const std::string& label, bool is_on, std::string_view help = {}, float width = 0);
/// A chip that flips `is_on`.
bool toggle(const std::string& label, bool& is_on, std::string_view help = {});
bool checkbox(const std::string& label, bool& is_on, std::string_view help = {});
bool selectable(const std::string& label, bool is_selected = false);
/// End it with ImGui::EndCombo().
bool begin_combo(const char* label, const std::string& shown);
/// End it with ImGui::EndMenu().
bool begin_menu(const char* label);
bool menu_item(const std::string& label, const char* keys = nullptr, bool is_ticked = false, bool is_enabled = true);
/// End it with ImGui::EndPopup(). It is open while it is drawn; close it with ImGui::CloseCurrentPopup().
bool begin_dialog(const std::string& title, float width);
/// Escape presses it too.
bool cancel_button(const std::string& label = "Cancel");

/// A box with a few of `count` rows in view, which scrolls to the `selected` one when that changes.
void list(const char* name, std::size_t count, std::size_t selected, const std::function<void(std::size_t)>& draw_row,
          int most_rows = 7);

void heading(const char* title);
/// A heading that folds. True while it is open.
bool section(const char* title, bool starts_open = false);
/// Dim, wrapped text.
void note(const std::string& text);
/// Text on a dark plate over the picture. `pivot` is the fraction of the plate that is at `at`.
void caption(const std::string& text, glm::vec2 at, glm::vec2 pivot);

/// The width of each of this many controls that fill a row.
float share_of_row(int count);

/// The controls of the record's keys that `wanted` picks, without their tables' names. True if one changed.
bool record_controls(Effect& record, const std::function<bool(const Parameter&)>& wanted);

/// A point in the picture that can be clicked and dragged: ask ImGui about the last item. Earlier ones win.
void handle(const std::string& name, glm::vec2 at, float radius);

/// Whether the key was just pressed, with exactly these modifiers, and is not being typed into a field or a dialog.
bool shortcut(int glfw_key, ImGuiKeyModFlags modifiers = ImGuiKeyModFlags_None);

}  // namespace gloam::studio
