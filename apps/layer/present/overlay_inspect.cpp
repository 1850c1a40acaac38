// The overlay's tab with the pixel inspector and the scopes.

#include <imgui.h>

#include "present/overlay.hpp"
#include "ui/parameter_controls.hpp"

namespace gloam::layer {

void Overlay::draw_inspect_tab(Game& game, const FrameReport& report) {
    shows_inspector = true;
    const ImGuiIO& io = ImGui::GetIO();
    const float scale = io.DisplayFramebufferScale.x;
    if (io.MouseDown[0] && !io.WantCaptureMouse) probe.at = glm::vec2(io.MousePos.x, io.MousePos.y) * scale;
    ui::probe_controls(probe, game.look, report.size);
    ui::help("Click the picture to choose the pixel.");
    const ImVec2 at((probe.at.x + 0.5f) / scale, (probe.at.y + 0.5f) / scale);
    ImGui::GetBackgroundDrawList()->AddRect({at.x - 6, at.y - 6}, {at.x + 6, at.y + 6}, IM_COL32_BLACK);
    ImGui::GetBackgroundDrawList()->AddRect({at.x - 5, at.y - 5}, {at.x + 5, at.y + 5}, IM_COL32_WHITE);

    if (bool is_on = game.are_luts_on; ImGui::Checkbox("LUT", &is_on)) game.toggle_luts();
    ImGui::SameLine();
    ImGui::TextDisabled("%s", game.settings.text("keys.toggle_lut").c_str());
    if (game.look.conceals_input()) ImGui::TextUnformatted("This look can be inspected only at its output.");
    if (!game.is_enabled) ImGui::TextUnformatted("The look is off.");
    if (report.inspection == nullptr) return;
    ui::inspector_panel(*report.inspection, readout_);
    ImGui::Separator();
    ui::scope_panel(report.inspection->signal, scope_);
}

}  // namespace gloam::layer
