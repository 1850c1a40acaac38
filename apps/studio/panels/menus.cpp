#include <GLFW/glfw3.h>

#include "file_commands.hpp"
#include "panels/panels.hpp"
#include "reloader.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

constexpr ImGuiKeyModFlags ctrl = ImGuiKeyModFlags_Ctrl;
constexpr ImGuiKeyModFlags shift = ImGuiKeyModFlags_Shift;

struct Command {
    const char* label = nullptr;  ///< none is a line between groups
    std::function<void()> action;
    const char* keys = nullptr;
    int key = 0;
    ImGuiKeyModFlags modifiers = 0;
    bool is_enabled = true;
    bool is_ticked = false;
};

using Menu = std::vector<Command>;

void ask_what_to_open(Studio& studio) {
    std::vector<std::string> extensions = image_extensions();
    extensions.insert(extensions.end(), {".toml", ".ini", ".gltf", ".glb", ".cube", ".glsl"});
    choose_file(studio, "Open an image, a look, a model or a level", extensions,
                [&](const fs::path& path) { open_file(studio, path); });
}

void ask_for_depth(Studio& studio) {
    choose_file(studio, "Open the image's depth, in metres", image_extensions(),
                [&](const fs::path& path) { open_image(studio, studio.image_file, path); });
}

Menu file_menu(Studio& studio) {
    const Drafts& drafts = studio.project.drafts;
    return {{"Open…", [&] { ask_what_to_open(studio); }, "Ctrl+O", GLFW_KEY_O, ctrl},
            {.label = "Open depth…",
             .action = [&] { ask_for_depth(studio); },
             .is_enabled = studio.viewer.image() != nullptr},
            {"Open the courtyard demo", [&] { open_demo(studio, "courtyard"); }},
            {"Open the facility demo", [&] { open_demo(studio, "facility"); }},
            {},
            {"Save", [&] { save(studio, studio.project.unsaved()); }, "Ctrl+S", GLFW_KEY_S, ctrl,
             !studio.project.unsaved().empty()},
            {"Save look as…", [&] { save_as(studio, drafts.look.origin); }},
            {.label = "Save level as…",
             .action = [&] { save_as(studio, studio.subject()); },
             .is_enabled = drafts.level.has_value()},
            {"Export picture…", [&] { studio.is_exporting = true; }, "Ctrl+E", GLFW_KEY_E, ctrl,
             studio.viewer.preview() != nullptr},
            {},
            {"Quit", [&] { quit(studio); }, "Ctrl+Q", GLFW_KEY_Q, ctrl}};
}

Menu edit_menu(Studio& studio) {
    const bool has_item = studio.tab == Tab::Level && studio.selected_item() != nullptr;
    return {{"Undo", [&] { undo(studio); }, "Ctrl+Z", GLFW_KEY_Z, ctrl, studio.project.can_undo()},
            {"Redo", [&] { redo(studio); }, "Ctrl+Shift+Z", GLFW_KEY_Z, ctrl | shift, studio.project.can_redo()},
            {},
            {"Duplicate", [&] { duplicate_item(studio); }, "Ctrl+D", GLFW_KEY_D, ctrl, has_item},
            {"Delete", [&] { delete_item(studio); }, "Delete", GLFW_KEY_DELETE, 0, has_item}};
}

Menu view_menu(Studio& studio) {
    ViewSettings& settings = studio.viewer.settings;
    const auto flip = [](const char* label, bool& flag, const char* keys, int key) {
        return Command{label, [&flag] { flag = !flag; }, keys, key, 0, true, flag};
    };
    const auto signal = [&](const char* label, std::optional<Encoding> encoding) {
        return Command{.label = label,
                       .action = [&, encoding] { settings.signal = encoding; },
                       .is_ticked = settings.signal == encoding};
    };
    const float pixel = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    return {
        {"Fit the picture", [&] { studio.zoom = {}; }, "0", GLFW_KEY_0},
        {"Actual pixels", [&, pixel] { studio.zoom.scale = pixel; }, "1", GLFW_KEY_1},
        {"Frame the selection", [&] { frame_selection(studio); }, "F", GLFW_KEY_F, 0, studio.viewer.scene() != nullptr},
        {},
        flip("Before and after", settings.wipe, "B", GLFW_KEY_B),
        flip("LUTs", settings.luts, "L", GLFW_KEY_L),
        flip("Inspector, scopes and times", studio.shows_measures, "I", GLFW_KEY_I),
        flip("Let time run", studio.is_playing, "Space", GLFW_KEY_SPACE),
        {},
        signal("Graded, in sRGB", {}),
        signal("Ungraded, in HLG", Encoding::hlg_grading()),
        signal("Ungraded, in log", Encoding::log()),
        flip("Only the picture, on the whole screen", studio.shows_only_picture, "F11", GLFW_KEY_F11)};
}

constexpr std::array all_menus = {std::pair("File", file_menu), std::pair("Edit", edit_menu),
                                  std::pair("View", view_menu)};

}  // namespace

void menus(Studio& studio) {
    for (const auto& [title, commands] : all_menus) {
        if (!begin_menu(title)) continue;
        for (const Command& command : commands(studio)) {
            if (command.label == nullptr) {
                ImGui::Separator();
            } else if (menu_item(command.label, command.keys, command.is_ticked, command.is_enabled)) {
                studio.later(command.action);
            }
        }
        ImGui::EndMenu();
    }
}

void menu_keys(Studio& studio) {
    if (ImGui::IsAnyMouseDown()) return;  // an undo in mid-drag would take away what is being dragged
    for (const auto& [title, commands] : all_menus) {
        for (const Command& command : commands(studio)) {
            if (command.key != 0 && command.is_enabled && shortcut(command.key, command.modifiers))
                studio.later(command.action);
        }
    }
    if (shortcut(GLFW_KEY_Y, ctrl)) studio.later([&] { redo(studio); });
    if (shortcut(GLFW_KEY_ESCAPE)) {
        studio.tool = {};
        studio.shows_only_picture = false;
    }
}

}  // namespace gloam::studio
