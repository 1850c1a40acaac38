#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "file_commands.hpp"
#include "files/level_items.hpp"
#include "panels/panels.hpp"
#include "preview/live_bake.hpp"
#include "scene/level.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

std::string kind_title(const EffectType& type) {
    std::string title = type.name;
    std::ranges::replace(title, '_', ' ');
    title.front() = static_cast<char>(std::toupper(title.front()));
    return title;
}

void add_camera_here(Studio& studio, Effect camera) {
    const Viewpoint& here = studio.viewer.viewpoint();
    set_point(camera, "position", here.position());
    set_point(camera, "target", here.pivot());
    studio.item = add_item(*studio.level(), camera.set("fov", here.camera.vertical_fov));
    studio.project.changed();
}

void start_adding(Studio& studio, const Effect& item) {
    if (item.type().name == "camera") return add_camera_here(studio, item);
    if (item.type().name != "model") {
        studio.tool = {.kind = Tool::Place, .item = item};
        return;
    }
    choose_file(studio, "Add a model", {".glb", ".gltf"}, [&studio, item](const fs::path& path) {
        studio.tool = {.kind = Tool::Place,
                       .item = Effect(item).set("file", name_from(studio.subject().parent_path(), path))};
    });
}

void item_buttons(Studio& studio) {
    const float width = share_of_row(3);
    ImGui::SetNextItemWidth(width);
    if (begin_combo("##add", "Add")) {
        for (const auto& type : level_schema().items) {
            if (selectable(kind_title(*type))) studio.later([&studio, type] { start_adding(studio, Effect(type)); });
            ui::help(type->purpose);
        }
        ImGui::EndCombo();
    }
    ImGui::BeginDisabled(studio.selected_item() == nullptr);
    ImGui::SameLine();
    if (button("Duplicate", "Ctrl+D", width)) studio.later([&] { duplicate_item(studio); });
    ImGui::SameLine();
    if (button("Delete", {}, width)) studio.later([&] { delete_item(studio); });
    ImGui::EndDisabled();
}

void item_row(Studio& studio, std::size_t index) {
    const Effect& item = studio.level()->items[index];
    if (selectable(item_title(item), index == studio.item)) studio.item = index;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        studio.later([&] { frame_selection(studio); });
    // Those without a name are told apart by where they are.
    const glm::vec3 at = item.channels("position");
    const bool has_name = item_title(item) != item.type().name;
    const std::string kind =
        has_name ? kind_title(item.type()) : fmt::format("{:.1f}, {:.1f}, {:.1f}", at.x, at.y, at.z);
    const ImVec2 end(ImGui::GetItemRectMax().x - ImGui::CalcTextSize(kind.c_str()).x - 6,
                     ImGui::GetItemRectMin().y + 2);
    ImGui::GetWindowDrawList()->AddText(end, ImGui::GetColorU32(ImGuiCol_TextDisabled), kind.c_str());
}

/// A colour, and one intensity in the unit that the user has chosen.
bool light_controls(Effect& light) {
    const std::string own = intensity_key(light);
    const bool in_lumens = light.is_set("lumens");
    bool changed = ui::parameter_control(light, light.type().parameter("color"));
    Parameter intensity = light.type().parameter(in_lumens ? "lumens" : own);
    intensity.is_optional = false;
    changed |= ui::parameter_control(light, intensity, "intensity");
    const std::string own_unit = own == "candela" ? "candela" : "cd/m²";
    if (!begin_combo("unit", in_lumens ? "lumens" : own_unit)) return changed;
    for (const bool lumens : {false, true}) {
        if (!selectable(lumens ? "lumens" : own_unit, lumens == in_lumens)) continue;
        set_light_unit(light, lumens);
        changed = true;
    }
    ImGui::EndCombo();
    return changed;
}

bool item_controls(Effect& item) {
    const bool is_light = item.type().name.ends_with("_light");
    heading(kind_title(item.type()).c_str());
    const bool changed = is_light && light_controls(item);
    const auto is_left = [&](const Parameter& key) {
        if (key.name == "rotation") return !item.is_set("target");
        return !is_light || (key.name != "color" && key.name != "lumens" && key.name != intensity_key(item));
    };
    return record_controls(item, is_left) || changed;
}

void bake_controls(Studio& studio) {
    LiveBake& bake = studio.viewer.bake();
    checkbox("Bake while I edit", studio.viewer.bakes,
             "Path-traces bounced light in the background, and shows it as it refines.");
    if (!studio.viewer.bakes) return;
    const LiveBake::Status& status = bake.status();
    ImGui::ProgressBar(status.is_done ? 1 : status.progress, {-1, 4}, "");
    note(status.samples == 0 && !status.is_done
             ? "Preparing…"
             : fmt::format("{}: {:.0f} samples for each texel", status.is_done ? "Done" : "Refining", status.samples));
    std::ranges::for_each(status.notes, note);
    if (!button("Save the bake…", "Writes the folder that gloam bake would.")) return;
    studio.file_request = {
        "Save the bake as the folder", bake_folder_of(studio.subject()), {".bake"}, true, [&](const fs::path& folder) {
            bake.save(folder, [&studio, folder] { studio.tell("Saved " + folder.filename().string()); });
        }};
}

}  // namespace

void duplicate_item(Studio& studio) {
    const Effect* item = studio.selected_item();
    if (item == nullptr) return;
    // A little to the right, or it would hide in the original.
    const Viewpoint& view = studio.viewer.viewpoint();
    const glm::vec3 position = item->channels("position");
    const glm::vec3 right = view.camera.world_from_camera[0];
    Effect copy = *item;
    set_point(copy, "position", position + 0.08f * glm::distance(position, view.position()) * right);
    studio.item = add_item(*studio.level(), std::move(copy));
    studio.project.changed();
}

void delete_item(Studio& studio) {
    if (studio.selected_item() == nullptr) return;
    std::vector<Effect>& items = studio.level()->items;
    items.erase(items.begin() + *std::exchange(studio.item, {}));
    studio.project.changed();
}

void frame_selection(Studio& studio) {
    const std::shared_ptr<const Scene>& scene = studio.viewer.scene();
    if (!scene) return;
    Box box = scene->bounds();
    if (const Effect* item = studio.selected_item()) {
        box = {item->channels("position") - 1.0f, item->channels("position") + 1.0f};
        const std::size_t index = placement_of_item(*studio.level(), *studio.item);
        if (item->type().name == "model" && index < scene->placements.size()) {
            box = {};
            box.add(scene->placements[index].model->bounds, scene->placements[index].world_from_model);
        }
    }
    studio.viewer.viewpoint().frame(box);
}

void level_tab(Studio& studio) {
    Document& level = *studio.level();
    item_buttons(studio);
    list("items", level.items.size(), studio.item.value_or(SIZE_MAX), [&](std::size_t row) { item_row(studio, row); });
    bool changed = false;
    if (Effect* item = studio.selected_item()) {
        ImGui::PushID(static_cast<int>(*studio.item));
        changed = item_controls(*item);
        ImGui::PopID();
    }
    if (section("Bake", true)) bake_controls(studio);
    if (section("Bake settings"))
        changed |= record_controls(level.settings, [](const Parameter& key) { return key.name.starts_with("bake."); });
    if (section("Fog"))
        changed |= record_controls(level.settings, [](const Parameter& key) { return key.name.starts_with("fog."); });
    if (studio.viewer.scene()) std::ranges::for_each(studio.viewer.scene()->notes, note);
    if (changed) studio.project.changed();
}

}  // namespace gloam::studio
