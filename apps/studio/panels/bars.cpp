#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "panels/panels.hpp"
#include "preview/live_bake.hpp"

namespace gloam::studio {
namespace {

void divider() {
    ImGui::SameLine(0, 10);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddLine({at.x, at.y + 3}, {at.x, at.y + ImGui::GetFrameHeight() - 3},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
    ImGui::SameLine(0, 21);
}

void stage_switches(ViewSettings& settings, bool has_scene) {
    const auto stage = [](const char* label, bool& is_on, std::string_view help) {
        toggle(label, is_on, help);
        ImGui::SameLine(0, 3);
    };
    if (has_scene) {
        stage("Shader", settings.shader, "Off, materials go without their surface functions.");
        stage("Material", settings.materials, "Off, every material is plain 18% grey.");
        stage("Light", settings.lighting, "Off, surfaces show their base colours.");
    }
    stage("Grade", settings.grade, "Off, the picture is shown without the look.");
    toggle("LUT", settings.luts, "Off, the look goes without its LUTs. (L)");
}

void choose_shading(Shading& shading) {
    constexpr std::array choices = {std::pair(Shading::Full, "All light"),
                                    std::pair(Shading::IndirectOnly, "Indirect light only"),
                                    std::pair(Shading::ColorWarning, "Colour warnings")};
    ImGui::SetNextItemWidth(150);
    if (!begin_combo("##shading",
                     std::ranges::find(choices, shading, [](const auto& choice) { return choice.first; })->second))
        return;
    for (const auto& [value, label] : choices) {
        if (selectable(label, value == shading)) shading = value;
    }
    ImGui::EndCombo();
}

void choose_camera(Viewer& viewer) {
    const std::vector<SceneCamera>& cameras = viewer.scene()->cameras;
    const auto title = [&](std::size_t number) {
        if (number >= cameras.size()) return std::string("Whole scene");
        return cameras[number].name.empty() ? fmt::format("Camera {}", number + 1) : cameras[number].name;
    };
    ImGui::SetNextItemWidth(130);
    if (!begin_combo("##camera", viewer.moved ? "Free camera" : title(viewer.camera_number))) return;
    for (std::size_t number = 0; number <= cameras.size(); ++number) {
        ImGui::PushID(static_cast<int>(number));
        if (selectable(title(number), !viewer.moved && number == viewer.camera_number)) {
            viewer.camera_number = number;
            viewer.moved.reset();
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

std::string activity(Studio& studio) {
    if (studio.writer.is_busy()) return "Writing…";
    if (studio.reader.is_busy()) return "Reading…";
    if (const LiveBake& bake = studio.viewer.bake(); studio.viewer.bakes && bake.is_busy())
        return fmt::format("Baking, {:.0f}%", 100 * bake.status().progress);
    return studio.viewer.is_drawing() && !studio.is_playing ? "Drawing…" : "";
}

}  // namespace

void view_bar(Studio& studio) {
    ViewSettings& settings = studio.viewer.settings;
    toggle("Measure", studio.shows_measures, "The pixel inspector, the scopes and the time of each pass. (I)");
    ImGui::SameLine(0, 3);
    toggle("Wipe", settings.wipe, "Before the look on the left, and after it on the right. (B)");
    divider();
    stage_switches(settings, studio.viewer.scene() != nullptr);
    if (!studio.viewer.scene()) return;
    divider();
    choose_shading(settings.shading);
    ImGui::SameLine();
    choose_camera(studio.viewer);
}

void status_bar(Studio& studio) {
    if (button(studio.is_playing ? "Pause" : "Play", "Lets time run, for what moves. (Space)", 56))
        studio.is_playing = !studio.is_playing;
    ImGui::SameLine();
    double& time = studio.viewer.settings.time;
    // The slider grows in steps while time runs on, and keeps its length while it is held.
    float& end = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("end"), 10);
    if (time > end) end = 10 * std::ceil(time / 10);
    ImGui::SetNextItemWidth(200);
    if (float seconds = time; ImGui::SliderFloat("##time", &seconds, 0, end, "%.2f s"))
        time = std::clamp(seconds, 0.0f, 1e6f);
    if (ImGui::IsItemActive()) studio.is_playing = false;
    ui::name_control("time");

    const auto [width, height] = studio.viewer.picture_size();
    const std::string right = fmt::format("{}     {} × {}", activity(studio), width, height);
    const float right_start = ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(right.c_str()).x;
    if (const auto& [text, is_problem] = studio.notice; !text.empty() && !is_problem) {
        ImGui::SameLine(0, 16);
        const ImVec2 origin = ImGui::GetWindowPos();
        ImGui::PushClipRect(origin, {origin.x + right_start - 12, origin.y + ImGui::GetWindowHeight()}, true);
        const std::string first_line = text.substr(0, text.find('\n'));
        ImGui::TextDisabled("%s%s", first_line.c_str(), first_line == text ? "" : " …");
        ui::name_area(first_line, to_glm(ImGui::GetItemRectMin()), glm::vec2(8));
        ui::help(text);
        ImGui::PopClipRect();
    }
    ImGui::SameLine(right_start);
    ImGui::TextDisabled("%s", right.c_str());
}

}  // namespace gloam::studio
