#pragma once

#include <deque>

#include "graph/plan.hpp"
#include "input/input.hpp"
#include "scene/depth_finder.hpp"
#include "session/game.hpp"
#include "ui/inspector_panel.hpp"

struct ImDrawData;
struct ImFontAtlas;
struct ImGuiContext;

namespace gloam::layer {

/// What the overlay shows of the frame.
struct FrameReport {
    Extent size;
    const Plan* plan = nullptr;
    std::span<const double> pass_times;
    std::span<const DepthCandidate> candidates;
    const DepthCandidate* scene_depth = nullptr;
    bool may_touch_depth = true;
    std::string_view hud_status;
    const Inspection* inspection = nullptr;
};

/// The Dear ImGui window of one game window, and the notices. Callers hold the game's mutex, which is also what
/// keeps two windows from sharing ImGui's current context.
class Overlay {
public:
    Overlay();

    /// For the next frames of the open window.
    void add(const InputEvent& event) { events_.push_back(event); }
    /// Null if nothing shows. It lasts until the next call.
    const ImDrawData* draw(Game& game, const FrameReport& report, float seconds_since_last, bool draws_pointer);
    ImFontAtlas& font() const;

    bool is_open = false;
    bool is_typing = false;
    bool shows_thumbnails = false;
    bool shows_times = false;
    bool shows_inspector = false;
    Probe probe;
    std::optional<float> split;  ///< the share of the width that shows the game's own picture
    std::string key_to_bind;     ///< the setting that the next key press goes to

private:
    void feed_input(float scale);
    void draw_window(Game& game, const FrameReport& report);
    void draw_look_tab(Game& game, const FrameReport& report);
    void draw_game_tab(Game& game, const FrameReport& report);
    void draw_inspect_tab(Game& game, const FrameReport& report);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    std::deque<InputEvent> events_;
    std::string new_title_;
    ui::Readout readout_ = ui::Readout::Ev100;
    ScopeKind scope_ = ScopeKind::Waveform;
};

}  // namespace gloam::layer
