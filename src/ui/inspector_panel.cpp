#include "ui/inspector_panel.hpp"

#include <imgui.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "ui/control_places.hpp"

namespace gloam::ui {
namespace {

/// A scope's cells, in the interface's pixels.
constexpr float cell_side = 2;
constexpr int scope_rows = 80;

ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

template <class Choice, std::size_t Count>
void radio_row(Choice& chosen, const std::array<const char*, Count>& names) {
    for (std::size_t i = 0; i < Count; ++i) {
        if (i > 0) ImGui::SameLine();
        if (ImGui::RadioButton(names[i], chosen == Choice(i))) chosen = Choice(i);
    }
}

/// At most six characters.
std::string brief(float number) {
    const float size = std::abs(number);
    if (size >= 1e5f || (size < 1e-3f && size > 0)) return fmt::format("{:.0e}", number);
    return fmt::format("{:.{}f}", number, size >= 100 ? 0 : size >= 1 ? 2 : 3);
}

std::string cell_text(const Inspection& inspection, int index, Readout readout) {
    if (readout == Readout::Ev100) return fmt::format("{:.1f}", inspection.ev100(index));
    if (readout == Readout::Luminance) return brief(inspection.luminance(index));
    return brief(inspection.light.at(index)[static_cast<int>(readout) - static_cast<int>(Readout::Red)]);
}

/// Colours are cut to 16 levels, so that runs of cells make one rectangle.
void draw_trace(const Image& trace, glm::vec2 corner) {
    const auto [width, height] = trace.size();
    for (int y = 0; y < height; ++y) {
        const std::span<const std::byte> row = trace.row(y);
        const auto color_at = [&](int x) {
            return IM_COL32(row[4 * x], row[4 * x + 1], row[4 * x + 2], 0) & IM_COL32(240, 240, 240, 0);
        };
        for (int start = 0, end = 0; start < width; start = end) {
            while (end < width && color_at(end) == color_at(start)) ++end;
            if (color_at(start) == 0) continue;
            ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner + cell_side * glm::vec2(start, y)),
                                                      to_imgui(corner + cell_side * glm::vec2(end, y + 1)),
                                                      color_at(start) | IM_COL32_BLACK);
        }
    }
}

}  // namespace

void probe_controls(Probe& probe, const Look& look, Extent size) {
    const std::size_t count = look.effects.size();
    const auto title = [&](std::size_t after) {
        return after > count ? "at the output"
               : after == 0  ? "at the input"
                             : "after " + look.effects[after - 1].label();
    };
    ImGui::SetNextItemWidth(0.55f * ImGui::GetContentRegionAvail().x);
    if (ImGui::BeginCombo("##after", title(probe.after).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (std::size_t after = 0; after <= count + 1; ++after) {
            ImGui::PushID(static_cast<int>(after));
            if (ImGui::Selectable(title(after).c_str(), after == std::min(probe.after, count + 1)))
                probe.after = after > count ? Probe::at_output : after;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::DragInt2("##at", &probe.at.x);
    probe.at = glm::clamp(probe.at, glm::ivec2(0), glm::ivec2(size.width, size.height) - 1);
}

void inspector_panel(const Inspection& inspection, Readout& readout) {
    radio_row(readout, std::array{"EV100", "cd/m²", "red", "green", "blue"});
    const glm::vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
    const glm::vec2 cell(std::floor(ImGui::GetContentRegionAvail().x / probe_side), ImGui::GetFrameHeight());
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    for (int i = 0; i < std::ssize(inspection.light); ++i) {
        const glm::ivec2 place(i % probe_side, i / probe_side);
        const glm::vec2 from = corner + cell * glm::vec2(place);
        const glm::vec3 shown = glm::clamp(srgb_encode(inspection.light.at(i)), 0.0f, 1.0f);
        const ImU32 ink = luminance(shown) > 0.5f ? IM_COL32_BLACK : IM_COL32_WHITE;
        drawing.AddRectFilled(to_imgui(from), to_imgui(from + cell), ImColor(shown.r, shown.g, shown.b));
        drawing.AddText(to_imgui(from + 3.0f), ink, cell_text(inspection, i, readout).c_str());
        if (i == Inspection::center) drawing.AddRect(to_imgui(from), to_imgui(from + cell), ink);
    }
    ImGui::Dummy(to_imgui(cell * float{probe_side}));

    const glm::vec3 center = inspection.light[Inspection::center];
    ImGui::Text("linear %.4g %.4g %.4g", center.r, center.g, center.b);
    const std::string light =
        fmt::format("{:.4g} cd/m²{}, EV100 {:.2f}", inspection.luminance(Inspection::center),
                    inspection.is_tone_mapped ? " on the display" : "", inspection.ev100(Inspection::center));
    ImGui::TextUnformatted(light.c_str());
    name_control(light);
    for (const auto& [label, ev100] : inspection.exposures) ImGui::Text("%s is at EV100 %.2f", label.c_str(), ev100);
}

void scope_panel(const SignalPicture& picture, ScopeKind& kind) {
    radio_row(kind, scope_names);
    const glm::vec2 area(ImGui::GetContentRegionAvail().x, scope_rows * cell_side);
    const int columns = std::clamp(static_cast<int>(area.x / cell_side), 3, 256);
    const Scope scope = make_scope(kind, picture, {columns, scope_rows});
    const glm::vec2 size = cell_side * glm::vec2(scope.trace.size().width, scope_rows);
    const glm::vec2 corner(ImGui::GetCursorScreenPos().x + std::floor((area.x - size.x) / 2),
                           ImGui::GetCursorScreenPos().y);

    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    drawing.AddRectFilled(to_imgui(corner), to_imgui(corner + size), IM_COL32_BLACK);
    draw_trace(scope.trace, corner);
    const auto place = [&](glm::vec2 at) { return corner + at * (size - 1.0f); };
    for (const auto& [from, to] : scope.graticule)
        drawing.AddLine(to_imgui(place(from)), to_imgui(place(to)), IM_COL32(240, 200, 130, 90));
    for (const auto& [at, text] : scope.labels)
        drawing.AddText(to_imgui(place(at) + 2.0f), IM_COL32(240, 200, 130, 255), text.c_str());
    ImGui::Dummy(to_imgui(area));
}

}  // namespace gloam::ui
