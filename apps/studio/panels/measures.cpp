#include "panels/measures.hpp"

#include "panels/widgets.hpp"
#include "ui/look_panel.hpp"

namespace gloam::studio {

void Measures::draw(Studio& studio) {
    const std::shared_ptr<const Preview>& preview = studio.viewer.preview();
    if (!preview) return;
    const auto part = [](const char* title, const std::function<void()>& contents) {
        if (!section(title, true)) return;
        const FontScope small(Font::Small);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 3});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {3, 3});
        contents();
        ImGui::PopStyleVar(2);
    };
    part("Inspector", [&] {
        ui::probe_controls(studio.probe, studio.look(), studio.viewer.picture_size());
        if (preview->inspection) ui::inspector_panel(*preview->inspection, readout_);
    });
    part("Scopes", [&] { ui::scope_panel(preview->signal, scope_); });
    part("Time", [&] {
        for (const auto& [pass, milliseconds] : preview->scene_times) ui::time_row(pass, milliseconds);
        if (!preview->scene_times.empty()) ImGui::Spacing();
        ui::time_panel(*preview->plan, preview->look_times);
    });
}

}  // namespace gloam::studio
