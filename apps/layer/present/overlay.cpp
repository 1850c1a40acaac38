#include "present/overlay.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "base/error.hpp"
#include "present/depth_source.hpp"
#include "ui/look_panel.hpp"
#include "ui/painter.hpp"
#include "ui/parameter_controls.hpp"

namespace gloam::layer {
namespace {

/// ImGui's index for a keysym: Latin-1 first, and then the function keys.
int key_index(std::uint32_t keysym) {
    return keysym < 0x100        ? static_cast<int>(keysym)
           : keysym >> 8 == 0xff ? 0x100 + static_cast<int>(keysym & 0xff)
                                 : 0;
}

void map_keys(ImGuiIO& io) {
    const std::map<ImGuiKey, const char*> names = {{ImGuiKey_Tab, "Tab"},
                                                   {ImGuiKey_LeftArrow, "Left"},
                                                   {ImGuiKey_RightArrow, "Right"},
                                                   {ImGuiKey_UpArrow, "Up"},
                                                   {ImGuiKey_DownArrow, "Down"},
                                                   {ImGuiKey_PageUp, "PageUp"},
                                                   {ImGuiKey_PageDown, "PageDown"},
                                                   {ImGuiKey_Home, "Home"},
                                                   {ImGuiKey_End, "End"},
                                                   {ImGuiKey_Delete, "Delete"},
                                                   {ImGuiKey_Backspace, "Backspace"},
                                                   {ImGuiKey_Space, "Space"},
                                                   {ImGuiKey_Enter, "Enter"},
                                                   {ImGuiKey_Escape, "Escape"},
                                                   {ImGuiKey_KeyPadEnter, "NumEnter"},
                                                   {ImGuiKey_A, "A"},
                                                   {ImGuiKey_C, "C"},
                                                   {ImGuiKey_V, "V"},
                                                   {ImGuiKey_X, "X"},
                                                   {ImGuiKey_Z, "Z"}};
    for (const auto& [key, name] : names) io.KeyMap[key] = key_index(KeyChord::parse(name).keysym);
}

void draw_notices(const std::vector<Game::Notice>& notices, bool is_window_open) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({is_window_open ? screen.x - 8 : 8, 8}, ImGuiCond_Always,
                            {is_window_open ? 1.0f : 0.0f, 0});
    ImGui::Begin("notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(std::min(screen.x - 24, 560.0f));
    for (const Game::Notice& notice : notices) {
        if (notice.is_problem) ui::problem_text("gloam: " + notice.text);
        if (!notice.is_problem) ImGui::Text("gloam: %s", notice.text.c_str());
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void choose_look(Game& game) {
    const auto title = [](const std::string& name) { return std::filesystem::path(name).filename().string(); };
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##look", (title(game.settings.text("look")) + (game.is_edited ? " (edited)" : "")).c_str(),
                           ImGuiComboFlags_HeightLarge))
        return;
    if (ImGui::IsWindowAppearing()) game.refresh_look_names();
    for (const std::string& name : game.look_names) {
        ImGui::PushID(name.c_str());
        if (ImGui::Selectable(title(name).c_str(), name == game.look_name)) game.switch_look(name);
        ui::help(name);
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

bool choose_depth(Effect& settings, const FrameReport& report) {
    if (!report.may_touch_depth) ImGui::TextUnformatted("Depth is off, by --no-depth.");
    if (!report.may_touch_depth) return false;
    const std::string before = settings.text("depth_image");
    if (ImGui::RadioButton("choose the depth buffer automatically", before == "auto")) settings.unset("depth_image");
    if (report.candidates.empty()) ImGui::TextUnformatted("This frame draws no depth.");

    constexpr int count = DepthSource::most_thumbnails;
    const ImVec2 size(DepthSource::thumbnail_size.width * 2 / 3.0f, DepthSource::thumbnail_size.height * 2 / 3.0f);
    for (int i = 0; i < std::min<int>(report.candidates.size(), count); ++i) {
        const DepthCandidate& candidate = report.candidates[i];
        ImGui::PushID(candidate.name.c_str());
        bool is_picked =
            ImGui::ImageButton(ui::Painter::grey_texture(), size, {0, static_cast<float>(i) / count},
                               {1, (i + 1.0f) / count}, 1, {}, {1, 1, 1, candidate.is_copied ? 1.0f : 0.0f});
        ImGui::SameLine();
        ImGui::BeginGroup();
        is_picked |= ImGui::RadioButton(candidate.name.c_str(), before == candidate.name);
        ImGui::TextDisabled("%s, %s", candidate.is_reversed() ? "reversed" : "normal",
                            candidate.is_on_screen ? "on screen"
                            : candidate.has_color  ? "off screen"
                                                   : "no colour");
        if (report.scene_depth != nullptr && report.scene_depth->name == candidate.name)
            ImGui::TextUnformatted("in use");
        ImGui::EndGroup();
        ImGui::PopID();
        if (is_picked) settings.set("depth_image", candidate.name);
    }
    return settings.text("depth_image") != before;
}

}  // namespace

Overlay::Overlay() : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    map_keys(io);
    ui::apply_style();
    // The painter samples the nearest texel, which would make lines from the font's texture ragged.
    ImGui::GetStyle().AntiAliasedLinesUseTex = false;
}

ImFontAtlas& Overlay::font() const {
    ImGui::SetCurrentContext(context_.get());
    return *ImGui::GetIO().Fonts;
}

/// ImGui looks at the state once a frame, so each frame gets at most one press or release.
void Overlay::feed_input(float scale) {
    ImGuiIO& io = ImGui::GetIO();
    if (!is_open) {
        events_.clear();
        std::ranges::fill(io.KeysDown, false);
        std::ranges::fill(io.MouseDown, false);
    }
    for (bool has_moved = false; !events_.empty();) {
        const InputEvent event = events_.front();
        if (event.kind == InputEvent::Button && has_moved) return;
        events_.pop_front();
        const ImVec2 position(event.position.x / scale, event.position.y / scale);
        switch (event.kind) {
            case InputEvent::Motion:
                has_moved = has_moved || position.x != io.MousePos.x || position.y != io.MousePos.y;
                io.MousePos = position;
                break;
            case InputEvent::Wheel: io.MouseWheel += event.position.y; break;
            case InputEvent::Button: io.MouseDown[event.button] = event.is_down; return;
            case InputEvent::Key:
                io.KeysDown[key_index(event.chord.keysym)] = event.is_down;
                io.KeyCtrl = event.chord.control;
                io.KeyShift = event.chord.shift;
                if (event.is_down && event.typed < 0x100 && !event.chord.control) io.AddInputCharacter(event.typed);
                return;
        }
    }
}

const ImDrawData* Overlay::draw(Game& game, const FrameReport& report, float seconds_since_last, bool draws_pointer) {
    shows_thumbnails = shows_times = shows_inspector = is_typing = false;
    if (!is_open && !split && game.notices().empty()) return nullptr;
    if (!font().IsBuilt()) font().Build();

    // Whole steps keep the pixel font crisp.
    const auto scale = static_cast<float>(std::max(1, (report.size.height + 200) / 800));
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {report.size.width / scale, report.size.height / scale};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = std::max(seconds_since_last, 1e-4f);
    io.MouseDrawCursor = is_open && draws_pointer;
    feed_input(scale);

    ImGui::NewFrame();
    if (split) {
        const float x = std::floor(*split * io.DisplaySize.x);
        ImGui::GetBackgroundDrawList()->AddRectFilled({x, 0}, {x + 1, io.DisplaySize.y}, IM_COL32_WHITE);
    }
    if (is_open) draw_window(game, report);
    if (!game.notices().empty()) draw_notices(game.notices(), is_open);
    ImGui::Render();
    is_typing = is_open && io.WantTextInput;
    return ImGui::GetDrawData();
}

void Overlay::draw_window(Game& game, const FrameReport& report) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({std::min(400.0f, screen.x - 16), std::min(680.0f, screen.y - 16)}, ImGuiCond_Once);
    if (ImGui::Begin("gloam", &is_open) && ImGui::BeginTabBar("tabs")) {
        if (ImGui::BeginTabItem("Look")) {
            draw_look_tab(game, report);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Game")) {
            draw_game_tab(game, report);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Time")) {
            shows_times = true;
            if (report.plan != nullptr) ui::time_panel(*report.plan, report.pass_times);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Inspect")) {
            draw_inspect_tab(game, report);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
}

void Overlay::draw_look_tab(Game& game, const FrameReport& report) {
    ImGui::Checkbox("##on", &game.is_enabled);
    ui::help("Switches the whole look off and on.");
    ImGui::SameLine();
    choose_look(game);

    if (ImGui::Button("Save")) game.save_look("");
    ImGui::SameLine();
    if (ImGui::Button("Save as")) ImGui::OpenPopup("save as");
    if (ImGui::BeginPopup("save as")) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        if (ImGui::InputText("name", &new_title_, ImGuiInputTextFlags_EnterReturnsTrue) && !new_title_.empty()) {
            game.save_look(new_title_);
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (ImGui::Button("Revert")) game.switch_look(game.settings.text("look"));
    ImGui::SameLine();
    if (bool is_split = split.has_value(); ImGui::Checkbox("Split", &is_split))
        split = is_split ? std::optional(0.5f) : std::nullopt;
    ui::help("Shows the game's own picture on the left.");
    if (split) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        ImGui::SliderFloat("##split", &*split, 0, 1, "", ImGuiSliderFlags_AlwaysClamp);
    }

    if (!game.problem.empty()) ui::problem_text(game.problem);
    for (const std::string& note : report.plan != nullptr ? report.plan->graph.notes : std::vector<std::string>())
        ImGui::TextWrapped("%s", note.c_str());
    ImGui::Separator();
    ImGui::BeginChild("effects", {}, false, ImGuiWindowFlags_NavFlattened);
    if (ui::look_panel(game.look, game.catalog, std::string(game.problem))) game.look_edited();
    ImGui::EndChild();
}

void Overlay::draw_game_tab(Game& game, const FrameReport& report) {
    shows_thumbnails = report.may_touch_depth;
    ImGui::BeginChild("settings", {}, false, ImGuiWindowFlags_NavFlattened);
    ImGui::PushItemWidth(-11 * ImGui::GetFontSize());
    bool changed = choose_depth(game.settings, report);
    ImGui::Separator();
    for (const Parameter& parameter : game.settings.type().parameters) {
        const std::string& name = parameter.name;
        if (name == "look" || name == "depth_image") continue;
        if (parameter.type == ParameterType::Key) {
            const std::string label =
                (key_to_bind == name ? "press a key, or Escape for none" : game.settings.text(name)) + "###" + name;
            if (ImGui::Button(label.c_str(), {ImGui::CalcItemWidth(), 0})) key_to_bind = name;
            ui::help(parameter.help);
            ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
            ImGui::TextUnformatted(name.substr(name.find('.') + 1).c_str());
        } else {
            changed |= ui::parameter_control(game.settings, parameter);
        }
        if (name == "hud")
            ImGui::TextDisabled("%.*s", static_cast<int>(report.hud_status.size()), report.hud_status.data());
    }
    ImGui::PopItemWidth();
    ImGui::EndChild();
    if (changed) game.settings_changed();
}

}  // namespace gloam::layer
