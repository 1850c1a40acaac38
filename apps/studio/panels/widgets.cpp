#include "panels/widgets.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace gloam::studio {
namespace {

/// For the item that was just drawn.
bool named(bool result, std::string_view label, std::string_view help = {}) {
    ui::name_control(label.substr(label.starts_with("##") ? 2 : 0));
    if (!help.empty()) ui::help(help);
    return result;
}

/// For the item that `begin` draws, which may then make a popup the current window.
bool named_before_popup(const char* label, ImVec2 size, const std::function<bool()>& begin) {
    const std::string_view name(label);
    ui::name_area(name.substr(name.starts_with("##") ? 2 : 0), to_glm(ImGui::GetCursorScreenPos()), to_glm(size));
    return begin();
}

}  // namespace

bool button(const std::string& label, std::string_view help, float width) {
    return named(ImGui::Button(label.c_str(), {width, 0}), label, help);
}

bool chip(const std::string& label, bool is_on, std::string_view help, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? ImGui::GetColorU32(ImGuiCol_Button) : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, is_on ? accent : ImGui::GetColorU32(ImGuiCol_Text, 0.7f));
    const bool is_clicked = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor(2);
    return named(is_clicked, label, help);
}

bool toggle(const std::string& label, bool& is_on, std::string_view help) {
    const bool is_clicked = chip(label, is_on, help);
    is_on = is_on != is_clicked;
    return is_clicked;
}

bool checkbox(const std::string& label, bool& is_on, std::string_view help) {
    return named(ImGui::Checkbox(label.c_str(), &is_on), label, help);
}

bool selectable(const std::string& label, bool is_selected) {
    // Drawn apart, since ImGui would cut a user's name short at "##".
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::PushID(label.c_str());
    const bool is_clicked = ImGui::Selectable("##row", is_selected);
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(start, is_selected ? accent : ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
    return named(is_clicked, label);
}

bool begin_combo(const char* label, const std::string& shown) {
    return named_before_popup(label, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()},
                              [&] { return ImGui::BeginCombo(label, shown.c_str(), ImGuiComboFlags_HeightLarge); });
}

bool begin_menu(const char* label) {
    return named_before_popup(label, ImGui::CalcTextSize(label), [&] { return ImGui::BeginMenu(label); });
}

bool menu_item(const std::string& label, const char* keys, bool is_ticked, bool is_enabled) {
    return named(ImGui::MenuItem(label.c_str(), keys, is_ticked, is_enabled), label);
}

bool begin_dialog(const std::string& title, float width) {
    if (!ImGui::IsPopupOpen(title.c_str())) ImGui::OpenPopup(title.c_str());
    const glm::vec2 screen = to_glm(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(screen * glm::vec2(0.5f, 0.45f)), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(width, screen.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    const bool is_open =
        ImGui::BeginPopupModal(title.c_str(), nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!is_open) return false;
    const FontScope bold(Font::Bold);
    ImGui::TextWrapped("%s", title.c_str());
    ui::name_control(title);
    ImGui::Spacing();
    return true;
}

bool cancel_button(const std::string& label) {
    return button(label, {}, 90) || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
}

void list(const char* name, std::size_t count, std::size_t selected, const std::function<void(std::size_t)>& draw_row,
          int most_rows) {
    const float row = ImGui::GetTextLineHeightWithSpacing();
    const float height = row * std::clamp<float>(count, 1, most_rows) + ImGui::GetStyle().FramePadding.y;
    if (ImGui::BeginListBox((std::string("##") + name).c_str(), {-1, height})) {
        const auto now = static_cast<int>(selected);
        const bool is_new =
            std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("selected"), -1), now) != now;
        const float top = row * now - ImGui::GetScrollY();
        if (is_new && selected < count && (top < 0 || top + row > height))
            ImGui::SetScrollY(row * now - (height - row) / 2);
        ImGuiListClipper visible;
        for (visible.Begin(static_cast<int>(count), row); visible.Step();) {
            for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
                ImGui::PushID(index);
                draw_row(index);
                ImGui::PopID();
            }
        }
        ImGui::EndListBox();
    }
}

void heading(const char* title) {
    ImGui::Dummy({0, 4});
    const FontScope bold(Font::Bold);
    ImGui::TextUnformatted(title);
}

bool section(const char* title, bool starts_open) {
    ImGui::Dummy({0, 2});
    const FontScope bold(Font::Bold);
    return named(ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0), title);
}

void note(const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
    ui::name_control(text);
}

void caption(const std::string& text, glm::vec2 at, glm::vec2 pivot) {
    const glm::vec2 padding(9, 5);
    const float wrap = ImGui::GetWindowWidth() - 60;
    const glm::vec2 size = to_glm(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap)) + 2.0f * padding;
    const glm::vec2 corner = glm::floor(at - pivot * size);
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    drawing.AddRectFilled(to_imgui(corner), to_imgui(corner + size), IM_COL32(18, 18, 18, 215), 4);
    drawing.AddText(nullptr, 0, to_imgui(corner + padding), ImGui::GetColorU32(ImGuiCol_Text), text.c_str(), nullptr,
                    wrap);
    ui::name_area(text, corner, size);
}

float share_of_row(int count) {
    return std::floor((ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count);
}

bool record_controls(Effect& record, const std::function<bool(const Parameter&)>& wanted) {
    bool changed = false;
    for (const Parameter& key : record.type().parameters) {
        if (wanted(key)) changed |= ui::parameter_control(record, key, key.name.substr(key.name.find('.') + 1));
    }
    return changed;
}

void handle(const std::string& name, glm::vec2 at, float radius) {
    ImGui::SetCursorScreenPos(to_imgui(at - radius));
    ImGui::InvisibleButton(name.c_str(), {2 * radius, 2 * radius});
    ui::name_control(name);
}

bool shortcut(int glfw_key, ImGuiKeyModFlags modifiers) {
    const ImGuiIO& io = ImGui::GetIO();
    return ImGui::IsKeyPressed(glfw_key, false) && io.KeyMods == modifiers && !io.WantTextInput &&
           !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace gloam::studio
