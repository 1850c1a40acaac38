#include "ui/look_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "ui/control_places.hpp"
#include "ui/parameter_controls.hpp"

namespace gloam::ui {
namespace {

/// A change to the list itself, which must wait until the list has been drawn.
using Edit = std::function<void(Look&)>;

void remove(Look& look, std::size_t index) {
    const std::string label = look.effects[index].label();
    std::erase_if(look.keys,
                  [&](const KeyBinding& key) { return key.target == label || key.target.starts_with(label + '.'); });
    look.effects.erase(look.effects.begin() + index);
}

void reset(Effect& effect) {
    for (const Parameter* parameter : effect.type().all_parameters()) {
        if (parameter->name != "name") effect.unset(parameter->name);
    }
}

void drag_to_reorder(const Effect& effect, std::size_t index, Edit& edit) {
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload("effect", &index, sizeof index);
        ImGui::TextUnformatted(effect.label().c_str());
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload("effect")) {
        edit = [from = *static_cast<const std::size_t*>(payload->Data), index](Look& look) {
            if (from >= look.effects.size()) return;
            Effect moved = look.effects[from];
            look.effects.erase(look.effects.begin() + from);
            look.effects.insert(look.effects.begin() + index, std::move(moved));
        };
    }
    ImGui::EndDragDropTarget();
}

bool effect_entry(Effect& effect, std::size_t index, std::string_view problem, const EffectExtras& extras, Edit& edit) {
    bool is_enabled = effect.flag("enabled");
    bool changed = ImGui::Checkbox("##enabled", &is_enabled);
    name_control(effect.label() + ".enabled");
    if (changed && is_enabled) effect.unset("enabled");
    if (changed && !is_enabled) effect.set("enabled", false);
    ImGui::SameLine();
    const std::string& type = effect.type().name;
    const std::string title = effect.is_set("name") ? fmt::format("{} ({})", effect.label(), type) : type;
    const bool is_open = ImGui::TreeNodeEx(type.c_str(), ImGuiTreeNodeFlags_CollapsingHeader, "%s", title.c_str());
    name_control("effect " + effect.label());
    drag_to_reorder(effect, index, edit);
    help(effect.type().purpose);
    if (problem.contains(effect.label() + ": ")) problem_text(problem);
    if (!is_open) return changed;

    ImGui::Indent();
    if (ImGui::SmallButton("Clone"))
        edit = [index](Look& look) { insert_effect(look, index + 1, look.effects[index]); };
    ImGui::SameLine();
    if (ImGui::SmallButton("Reset")) edit = [index](Look& look) { reset(look.effects[index]); };
    ImGui::SameLine();
    if (ImGui::SmallButton("Remove")) edit = [index](Look& look) { remove(look, index); };
    name_control("remove " + effect.label());
    if (extras) extras(index);
    for (const Parameter* parameter : effect.type().all_parameters()) {
        const bool is_idle = parameter->name.starts_with("region_") && !effect.is_set("region");
        if (parameter->name != "enabled" && !is_idle) changed |= parameter_control(effect, *parameter);
    }
    ImGui::Unindent();
    ImGui::Spacing();
    return changed;
}

}  // namespace

void insert_effect(Look& look, std::size_t index, Effect effect) {
    if (look.effects.size() == max_effects) return;
    for (int number = 2; std::ranges::count(look.effects, effect.label(), &Effect::label) > 0; ++number) {
        effect.set("name", fmt::format("{}_{}", effect.type().name, number));
    }
    look.effects.insert(look.effects.begin() + index, std::move(effect));
}

bool look_panel(Look& look, const Catalog& catalog, std::string_view problem, const EffectExtras& extras) {
    ImGui::PushItemWidth(-11 * ImGui::GetFontSize());
    float opacity = look.opacity.value_or(1);
    bool changed = ImGui::SliderFloat("whole look", &opacity, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    if (changed) look.opacity = opacity;

    Edit edit;
    for (std::size_t index = 0; index < look.effects.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        changed |= effect_entry(look.effects[index], index, problem, extras, edit);
        ImGui::PopID();
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    name_area("Add an effect", {corner.x, corner.y}, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    if (ImGui::BeginCombo("##add", "Add an effect", ImGuiComboFlags_HeightLarge)) {
        for (const auto& type : catalog.types) {
            if (ImGui::Selectable(type->name.c_str()))
                edit = [type](Look& to) { insert_effect(to, to.effects.size(), Effect(type)); };
            name_control(type->name);
            help(type->purpose);
        }
        ImGui::EndCombo();
    }
    ImGui::PopItemWidth();
    if (edit) edit(look);
    return changed || edit;
}

void time_panel(const Plan& plan, std::span<const double> milliseconds) {
    if (milliseconds.size() != plan.passes.size()) return;
    ImGui::Text("%.3f ms in %zu passes, %.1f MB", std::reduce(milliseconds.begin(), milliseconds.end()),
                plan.passes.size(), static_cast<double>(plan.memory_bytes()) / 1e6);
    ImGui::Separator();
    for (std::size_t i = 0; i < milliseconds.size(); ++i) time_row(plan.passes[i].label, milliseconds[i]);
}

void time_row(const std::string& pass, double milliseconds) {
    const std::string number = fmt::format("{:.3f}", milliseconds);
    const float indent = ImGui::CalcTextSize("000.000").x - ImGui::CalcTextSize(number.c_str()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(indent, 0.0f));
    ImGui::TextUnformatted(number.c_str());
    ImGui::SameLine();
    ImGui::TextWrapped("%s", pass.c_str());
    name_control("time of " + pass);
}

void problem_text(std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, {1, 0.5f, 0.42f, 1});
    ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
    ImGui::PopStyleColor();
}

void apply_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 5;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
    style.IndentSpacing = 10;
    const auto paint = [&](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    paint({0.08f, 0.075f, 0.11f, 0.96f}, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg});
    paint({0.17f, 0.16f, 0.23f, 1}, {ImGuiCol_FrameBg, ImGuiCol_Tab, ImGuiCol_TitleBgActive});
    paint({0.25f, 0.22f, 0.35f, 1},
          {ImGuiCol_Header, ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint({0.4f, 0.32f, 0.52f, 1}, {ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ButtonHovered,
                                    ImGuiCol_ButtonActive, ImGuiCol_TabHovered, ImGuiCol_TabActive});
    paint({0.85f, 0.55f, 0.25f, 1}, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

}  // namespace gloam::ui
