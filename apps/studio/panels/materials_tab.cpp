#include <ranges>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "file_commands.hpp"
#include "files/level_items.hpp"
#include "files/material_form.hpp"
#include "panels/panels.hpp"
#include "scene/material_edits.hpp"
#include "ui/look_panel.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

/// Which material is being edited, in terms that still hold after a dialog.
struct Chosen {
    fs::path model;
    Material original;
    std::string label;

    MaterialForm form(Studio& studio) const { return {studio.project.materials_of(model), original, label}; }

    /// An empty `value` takes the key away.
    void set(Studio& studio, const std::string& key, const std::string& value) const {
        MaterialForm edit = form(studio);
        edit.fields().unset(key);
        if (!value.empty()) edit.fields().set(key, value);
        edit.store();
        studio.project.changed();
    }

    auto file_setter(Studio& studio, const std::string& key) const {
        return [&studio, *this, key](const fs::path& path) { set(studio, key, name_from(model.parent_path(), path)); };
    }
};

void offer(Studio& studio, const Chosen& chosen, const std::string& key, const char* label, const std::string& value) {
    if (selectable(label)) studio.later([=, &studio] { chosen.set(studio, key, value); });
}

void texture_control(Studio& studio, const Chosen& chosen, const Effect& fields, const std::string& key) {
    const std::string label = key.substr(0, key.rfind('_'));
    if (!begin_combo((label + "##texture").c_str(), fields.is_set(key) ? fields.text(key) : "the model's")) return;
    offer(studio, chosen, key, "The model's", "");
    offer(studio, chosen, key, "None", "none");
    if (selectable("From a file…"))
        choose_file(studio, "Choose the texture", {".png", ".jpg", ".jpeg"}, chosen.file_setter(studio, key));
    ImGui::EndCombo();
}

void surface_control(Studio& studio, const Chosen& chosen, const Effect& fields) {
    if (!begin_combo("surface", fields.is_set("surface") ? fields.text("surface") : "none")) return;
    offer(studio, chosen, "surface", "None", "");
    const auto use = chosen.file_setter(studio, "surface");
    if (selectable("From a file…")) choose_file(studio, "Choose the surface function", {".glsl"}, use);
    if (selectable("New…")) {
        studio.file_request = {"Start a surface function",
                               chosen.model.parent_path() / "surface.glsl",
                               {".glsl"},
                               true,
                               [use](const fs::path& path) {
                                   write_file(path, surface_template());
                                   use(path);
                               }};
    }
    ImGui::EndCombo();
}

void material_controls(Studio& studio, const Chosen& chosen) {
    MaterialForm form = chosen.form(studio);
    Effect& fields = form.fields();
    const auto is_the_functions = [](const Parameter& key) { return key.name.starts_with(surface_prefix); };
    heading("Values");
    bool changed =
        record_controls(fields, [&](const Parameter& key) { return key.has_default() && !is_the_functions(key); });
    heading("Textures");
    for (const Parameter& key : fields.type().parameters) {
        if (key.name.ends_with("_texture") && !is_the_functions(key)) texture_control(studio, chosen, fields, key.name);
    }
    heading("Surface function");
    surface_control(studio, chosen, fields);
    if (fields.is_set("surface") && !fields.type().purpose.empty()) note(fields.type().purpose);
    changed |= record_controls(fields, is_the_functions);
    ImGui::Spacing();
    note(fmt::format("Changes are saved in {}, beside the model. A right click brings a value back.",
                     material_edits_path(chosen.model).filename().string()));
    if (!changed) return;
    form.store();
    studio.project.changed();
}

/// The index of the model item whose materials are shown.
std::optional<std::size_t> choose_model(Studio& studio) {
    const Document& level = *studio.level();
    const Effect* selected = studio.selected_item();
    const auto index =
        selected != nullptr && selected->type().name == "model" ? studio.item : item_of_placement(level, 0);
    if (!index || !item_of_placement(level, 1)) return index;
    ImGui::SetNextItemWidth(-1);
    if (!begin_combo("##model", item_title(level.items[*index]))) return index;
    for (const auto& [number, item] : std::views::enumerate(level.items)) {
        ImGui::PushID(static_cast<int>(number));
        if (item.type().name == "model" && selectable(item_title(item), std::cmp_equal(number, *index)))
            studio.item = number;
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return index;
}

}  // namespace

void materials_tab(Studio& studio) {
    const std::optional<std::size_t> index = choose_model(studio);
    const std::shared_ptr<const Scene>& scene = studio.viewer.scene();
    const std::size_t placement = index ? placement_of_item(*studio.level(), *index) : SIZE_MAX;
    if (!scene || placement >= scene->placements.size() || !studio.level()->items[*index].is_set("file"))
        return note("There is no model.");
    const Model& shape = *scene->placements[placement].model;
    const std::vector<Material>& materials = shape.materials;
    const auto used = shape.meshes | std::views::transform(&Mesh::material) | std::ranges::to<std::set<std::size_t>>();
    if (used.empty()) return note("The model has no materials.");
    if (!used.contains(studio.material)) studio.material = *used.begin();

    list("materials", used.size(), std::distance(used.begin(), used.find(studio.material)), [&](std::size_t row) {
        const std::size_t material = *std::next(used.begin(), row);
        if (selectable(material_label(materials, material), material == studio.material)) studio.material = material;
    });
    const fs::path model = resolve_in(studio.subject().parent_path(), studio.level()->items[*index].text("file"));
    try {
        material_controls(
            studio, {model.lexically_normal(), materials[studio.material], material_label(materials, studio.material)});
    } catch (const Error& error) {
        ui::problem_text(error.what());
    }
}

}  // namespace gloam::studio
