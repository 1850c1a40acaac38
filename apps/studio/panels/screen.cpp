#include "panels/screen.hpp"

#include <utility>

#include "panels/panels.hpp"

namespace gloam::studio {
namespace {

constexpr float bar_height = 38;
constexpr float sidebar_width = 380;
constexpr float measures_width = 340;
constexpr float label_width = 146;
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// The canvas is cleared to the panels' colour, so they need no background.
void pane(const char* name, const Area& area, ImGuiWindowFlags flags, const std::function<void()>& contents) {
    ImGui::SetNextWindowPos(to_imgui(area.corner));
    ImGui::SetNextWindowSize(to_imgui(area.size));
    if (ImGui::Begin(name, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus))
        contents();
    ImGui::End();
}

void bar(const char* name, const Area& area, const std::function<void()>& contents) {
    pane(name, area, unscrolled, [&] {
        ImGui::SetCursorPosY((area.size.y - ImGui::GetFrameHeight()) / 2);
        contents();
    });
}

void draw_menu_bar(Studio& studio) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, 6});
    const bool is_shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!is_shown) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {9, 7});
    ImGui::SetCursorPosX(16);
    menus(studio);
    ImGui::PopStyleVar();
    const std::string title = subject_title(studio);
    ImGui::SetCursorPosX((ImGui::GetWindowWidth() - ImGui::CalcTextSize(title.c_str()).x) / 2);
    ImGui::TextDisabled("%s", title.c_str());
    ui::name_control(title);
    ImGui::EndMainMenuBar();
}

}  // namespace

std::string subject_title(Studio& studio) {
    return studio.subject().filename().string() + (studio.project.unsaved().empty() ? "" : " •");
}

void Screen::draw_tabs() {
    constexpr std::array names = {"Look", "Lighting", "Materials", "Level"};
    const float width = share_of_row(names.size());
    const FontScope bold(Font::Bold);
    for (const Tab tab : {Tab::Look, Tab::Lighting, Tab::Materials, Tab::Level}) {
        ImGui::BeginDisabled(tab != Tab::Look && studio_.level() == nullptr);
        if (chip(names.at(std::to_underlying(tab)), tab == studio_.tab, {}, width)) {
            studio_.tab = tab;
            studio_.tool = {};
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
    }
}

void Screen::draw_tab() {
    ImGui::PushItemWidth(-label_width);
    switch (studio_.tab) {
        case Tab::Look: look_tab(studio_); break;
        case Tab::Lighting: lighting_.draw(studio_); break;
        case Tab::Materials: materials_tab(studio_); break;
        case Tab::Level: level_tab(studio_); break;
    }
    ImGui::PopItemWidth();
}

void Screen::draw_dialog() {
    if (!studio_.questions.empty()) return ask_question(studio_);
    if (studio_.file_request) return file_chooser_.draw(studio_);
    if (studio_.is_exporting) return export_dialog_.draw(studio_);
    lighting_.draw_dialog(studio_);
}

void Screen::draw() {
    // A problem with something that the user did stays until they do something else.
    if (studio_.notice.second && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) studio_.tell("");
    if (studio_.is_playing) studio_.viewer.settings.time += std::min(ImGui::GetIO().DeltaTime, 0.25f);
    studio_.open_effects.clear();
    menu_keys(studio_);

    const glm::vec2 size = to_glm(ImGui::GetIO().DisplaySize);
    Area picture{{}, size};
    if (!studio_.shows_only_picture) {
        draw_menu_bar(studio_);
        const float menu = ImGui::GetFontSize() + 12;
        const float top = menu + bar_height;
        const float left = studio_.shows_measures ? measures_width : 0;
        const float right = std::floor(size.x) - sidebar_width;
        const float bottom = std::floor(size.y) - bar_height;
        bar("view", {{0, menu}, {right, bar_height}}, [&] { view_bar(studio_); });
        bar("tabs", {{right, menu}, {sidebar_width, bar_height}}, [&] { draw_tabs(); });
        bar("status", {{0, bottom}, {right, bar_height}}, [&] { status_bar(studio_); });
        const std::string tab = "tab " + std::to_string(std::to_underlying(studio_.tab));  // each keeps its own scroll
        pane(tab.c_str(), {{right, top}, {sidebar_width, size.y - top}}, 0, [&] { draw_tab(); });
        if (studio_.shows_measures)
            pane("measures", {{0, top}, {left, bottom - top}}, 0, [&] { measures_.draw(studio_); });
        picture = {{left, top}, {right - left, bottom - top}};
    }
    // Padding would clip the picture's edges.
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    pane("viewport", picture, unscrolled, [&] {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 6});  // for tooltips
        viewport_.draw(studio_);
        ImGui::PopStyleVar();
    });
    ImGui::PopStyleVar();
    draw_dialog();
}

}  // namespace gloam::studio
