#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "effects/catalog.hpp"
#include "file_commands.hpp"
#include "host/look_file.hpp"
#include "panels/panels.hpp"
#include "ui/look_panel.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

void choose_look(Studio& studio) {
    const Draft& look = studio.project.drafts.look;
    ImGui::SetNextItemWidth(-1);
    const std::string title =
        look.is_automatic ? "No look yet" : look.title() + (studio.project.is_unsaved(look) ? " •" : "");
    if (!begin_combo("##look", title)) return;
    for (const std::string& name : shipped_look_names()) {
        if (selectable(name, name == looks_name(look))) studio.later([&studio, name] { open_look(studio, name); });
    }
    ImGui::Separator();
    if (selectable("No look")) studio.later([&] { open_look(studio, ""); });
    if (selectable("From a file…"))
        choose_file(studio, "Open a look", {".toml", ".ini"},
                    [&](const fs::path& path) { open_look(studio, path.string()); });
    ImGui::EndCombo();
}

void offer_to_level(Studio& studio) {
    std::optional<Draft>& level = studio.project.drafts.level;
    const std::string name = looks_name(studio.project.drafts.look);
    if (!level || !level->has_file || name.empty()) return;
    bool is_own = levels_look(*level) == name;
    if (!checkbox("The level's own look", is_own, "The level opens with it, here and in gloam render.")) return;
    Effect& settings = level->document().settings;
    settings.unset("look");
    if (is_own) settings.set("look", is_bare_name(name) ? name : name_from(level->origin.parent_path(), name));
    studio.project.changed();
}

void choose_effects_file(Studio& studio, std::size_t index, const std::string& key) {
    choose_file(studio, "Choose the " + key, {}, [&studio, index, key](const fs::path& path) {
        Look& look = studio.look();
        look.effects.at(index).set(key, look.folder.empty() ? path.string() : name_from(look.folder, path));
        studio.look_changed();
    });
}

/// What the studio adds to an open effect: its tools in the picture.
void effect_tools(Studio& studio, std::size_t index) {
    studio.open_effects.push_back(index);
    const Effect& effect = studio.look().effects[index];
    const auto tool = [&](const char* label, Tool::Kind kind, std::string_view help) {
        const bool is_in_use = studio.tool.kind == kind && studio.tool.effect == index;
        ImGui::SameLine();
        if (is_in_use ? chip(label, true, help) : button(label, help))
            studio.tool = is_in_use ? Tool{} : Tool{kind, index};
    };
    std::size_t& count = studio.viewer.settings.effect_count;
    const std::string_view help = "Shows the picture as it is after this effect.";
    if (count == index + 1 ? chip("Stop here", true, help) : button("Stop here", help))
        count = count == index + 1 ? SIZE_MAX : index + 1;
    tool("Draw region", Tool::Region, "Confines the effect to a polygon that you click in the picture.");
    if (effect.type().name == "depth_of_field")
        tool("Click to focus", Tool::Focus, "Focuses on what you click in the picture.");
    for (const Parameter& key : effect.type().parameters) {
        if (key.type != ParameterType::File) continue;
        ImGui::SameLine();
        if (button(fmt::format("Choose {}…", key.name))) choose_effects_file(studio, index, key.name);
    }
}

}  // namespace

void look_tab(Studio& studio) {
    static const Catalog catalog = built_in_effects();
    choose_look(studio);
    if (!studio.look().description.empty()) note(studio.look().description);
    offer_to_level(studio);
    if (const auto& preview = studio.viewer.preview()) std::ranges::for_each(preview->plan->graph.notes, note);
    ImGui::Spacing();
    const std::size_t count = studio.look().effects.size();
    if (ui::look_panel(studio.look(), catalog, studio.viewer.problem(),
                       [&](std::size_t index) { effect_tools(studio, index); }))
        studio.look_changed();
    // These go by an effect's place in the list.
    if (count == studio.look().effects.size()) return;
    studio.viewer.settings.effect_count = SIZE_MAX;
    studio.tool = {};
}

}  // namespace gloam::studio
