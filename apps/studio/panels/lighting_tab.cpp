#include "panels/lighting_tab.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <ranges>

#include "bake/capture.hpp"
#include "base/error.hpp"
#include "color/exposure.hpp"
#include "file_commands.hpp"
#include "lighting/preset_folder.hpp"
#include "lighting/thumbnail.hpp"
#include "panels/widgets.hpp"
#include "scene/level.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

void light_with(Studio& studio, const std::string& lighting) {
    Draft& draft = studio.project.drafts.level.value();
    Level level{draft.document(), draft.origin};
    replace_lighting(level, lighting);
    if (fs::path(lighting).is_absolute())
        level.document.settings.set("lighting", name_from(draft.origin.parent_path(), lighting));
    draft.document() = std::move(level.document);
    studio.project.changed();
}

/// The slider shows the exposure in use, wherever that comes from.
bool exposure_control(Effect& settings, float in_use) {
    const bool is_set = settings.is_set("ev100");
    float ev100 = is_set ? settings.number("ev100") : in_use;
    const bool is_moved = ImGui::SliderFloat("EV100", &ev100, -6, 18, "%.1f");
    ui::name_control("EV100");
    ui::help("The exposure, as on a camera at ISO 100: about 15 in the sun, and 7 indoors.");
    ImGui::SameLine();
    const bool is_switched =
        chip("Auto", !is_set, "The preset's own exposure for a model in the open, and otherwise metered.");
    if (is_moved || is_switched)
        settings.set("ev100", std::clamp(std::round(ev100 * 10) / 10, ev100_limit.low, ev100_limit.high));
    if (is_switched && is_set) settings.unset("ev100");
    return is_moved || is_switched;
}

void reference_controls(Studio& studio) {
    Viewer& viewer = studio.viewer;
    checkbox("Grey and chrome balls", viewer.settings.balls,
             "An 18% grey ball shows how much light there is, and a chrome one where it is from.");
    if (!viewer.reference) {
        if (button("Compare with a photograph…", "Shows it beside the render. Click each to read its light."))
            choose_file(studio, "Open a reference photograph", image_extensions(),
                        [&](const fs::path& path) { open_reference(studio, path); });
        return;
    }
    std::optional<float>& ev100 = viewer.settings.reference_ev100;
    float shown = std::log2(viewer.reference_white() / white_at_ev100(0));
    if (ImGui::SliderFloat("taken at EV100", &shown, -6, 18, "%.1f"))
        ev100 = std::clamp(shown, ev100_limit.low, ev100_limit.high);
    ui::name_control("taken at EV100");
    ui::help("The photograph's exposure, which says how bright its white is.");
    if (!button("Close the photograph")) return;
    viewer.reference.reset();
    ev100.reset();
}

}  // namespace

void LightingTab::list_presets(Studio& studio) {
    names_ = lighting_names();
    for (const std::string& name : names_) {
        if (!thumbnails_.try_emplace(name).second) continue;
        painter_.add([this, &studio, name](const std::stop_token& stop) {
            if (stop.stop_requested()) return;
            const auto picture = std::make_shared<const Image>(thumbnail(*load_lighting(name)));
            studio.later([this, name, picture] { thumbnails_[name].show(picture); });
        });
    }
}

void LightingTab::draw_presets(Studio& studio) {
    constexpr int columns = 3;
    // The library may have grown while the tab was hidden.
    if (std::exchange(listed_in_frame_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) list_presets(studio);
    const Scene* scene = studio.viewer.scene().get();
    const std::string in_use = scene != nullptr && scene->sky.preset ? scene->sky.preset->name : "";
    const float width = share_of_row(columns);
    const FontScope small(Font::Small);
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    for (const auto& [index, name] : std::views::enumerate(names_)) {
        if (index % columns != 0) ImGui::SameLine();
        const glm::vec2 from = to_glm(ImGui::GetCursorScreenPos());
        const glm::vec2 to = from + glm::vec2(width, std::floor(width / 2));
        if (ImGui::InvisibleButton(name.c_str(), {width, to.y - from.y + 18}))
            studio.later([&studio, name] { light_with(studio, name); });
        ui::name_control(name);
        if (!ImGui::IsItemVisible()) continue;
        Sprite& picture = thumbnails_[name];
        if (picture.empty()) drawing.AddRectFilled(to_imgui(from), to_imgui(to), ImGui::GetColorU32(ImGuiCol_FrameBg));
        if (!picture.empty()) drawing.AddImage(&picture, to_imgui(from), to_imgui(to));
        const ImU32 ink = name == in_use ? accent : ImGui::GetColorU32(ImGuiCol_Text);
        if (name == in_use || ImGui::IsItemHovered()) drawing.AddRect(to_imgui(from), to_imgui(to), ink, 0, 0, 2);
        const ImVec4 clip(from.x, to.y, to.x, to.y + 18);
        drawing.AddText(nullptr, 0, {from.x + 1, to.y + 3}, ink, name.c_str(), nullptr, 0, &clip);
    }
}

void LightingTab::draw(Studio& studio) {
    draw_presets(studio);
    const float width = share_of_row(3);
    if (button("No sky", "Leaves only the scene's own lights.", width))
        studio.later([&] { light_with(studio, "none"); });
    ImGui::SameLine();
    if (button("Panorama…", "Lights the scene with an .hdr or .exr file.", width))
        choose_file(studio, "Light with a panorama", {".hdr", ".exr"},
                    [&](const fs::path& path) { light_with(studio, path.string()); });
    ImGui::SameLine();
    if (button("Capture here…", "Makes a preset of the light where the camera is.", width) && studio.viewer.scene())
        capture_name_ = studio.subject().stem().string();

    Effect& settings = studio.level()->settings;
    heading("Exposure and background");
    bool changed = exposure_control(settings, studio.viewer.preview() ? studio.viewer.preview()->ev100 : 0);
    changed |= record_controls(settings, [](const Parameter& key) {
        return key.name == "lighting_rotation" || key.name.starts_with("background");
    });
    heading("Reference");
    reference_controls(studio);
    if (section("Sun")) {
        note("Each value that you tick takes the place of the preset's.");
        changed |= record_controls(settings, [](const Parameter& key) { return key.name.starts_with("sun."); });
    }
    if (changed) studio.project.changed();
}

void LightingTab::capture(Studio& studio, const std::string& name) {
    const fs::path folder = library_place(lighting_library(), name);
    const glm::vec3 at = studio.viewer.camera().world_from_camera[3];
    Recipe recipe;
    recipe.set("source", studio.subject().string()).set("name", name).set("at", Numbers{at.x, at.y, at.z});
    studio.writer.add(
        [this, &studio, scene = studio.viewer.scene(), recipe, folder, name](const std::stop_token& stop) {
            BakeControl control;
            const std::stop_callback forward(stop, [&] { control.stop = true; });
            write_preset(folder, make_preset(recipe, capture_surroundings(*scene, recipe, control)));
            studio.later([this, &studio, name] {
                thumbnails_.erase(name);
                list_presets(studio);
                studio.tell("Captured the preset " + name);
            });
        });
}

void LightingTab::draw_dialog(Studio& studio) {
    if (!capture_name_ || !begin_dialog("Capture a lighting preset", 380)) return;
    note("It holds the light at the camera, and joins your library.");
    ImGui::SetNextItemWidth(-1);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    const bool is_entered = ImGui::InputText("##name", &*capture_name_,
                                             ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::Spacing();
    const bool is_taken = std::ranges::contains(names_, *capture_name_);
    const bool goes_on = button(is_taken ? "Replace" : "Capture", {}, 90) || (is_entered && !is_taken);
    ImGui::SameLine();
    if (goes_on) studio.later([this, &studio, name = *capture_name_] { capture(studio, name); });
    if (cancel_button() || goes_on) {
        capture_name_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace gloam::studio
