#include "ui/parameter_controls.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "ui/control_places.hpp"

namespace gloam::ui {
namespace {

/// Control-click types any value up to the limit.
bool sliders(const Parameter& parameter, const char* label, float* numbers, int count) {
    const auto [low, high] = parameter.slider;
    const bool by_ratio = low > 0 && high / low >= 100;
    std::string format = parameter.type == ParameterType::Integer ? "%.0f " : "%.4g ";
    for (const char letter : parameter.unit) format.append(letter == '%' ? 2 : 1, letter);
    const bool changed = ImGui::SliderScalarN(label, ImGuiDataType_Float, numbers, count, &low, &high, format.c_str(),
                                              by_ratio ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    for (float& number : std::span(numbers, count))
        number = std::clamp(number, parameter.limit.low, parameter.limit.high);
    return changed;
}

bool choice_list(const Parameter& parameter, const char* label, std::string& text, ImGuiComboFlags flags = 0) {
    if (!ImGui::BeginCombo(label, text.c_str(), flags | ImGuiComboFlags_HeightLarge)) return false;
    const std::string before = text;
    for (const std::string& choice : parameter.choices) {
        if (ImGui::Selectable(choice.c_str(), choice == before)) text = choice;
        name_control(choice);
    }
    ImGui::EndCombo();
    return text != before;
}

/// One slider while the channels are equal, and three once they differ or are set apart.
bool channels(const Parameter& parameter, const char* label, Numbers& numbers) {
    bool& is_apart = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("apart"));
    is_apart = is_apart || numbers[0] != numbers[1] || numbers[1] != numbers[2];
    const float width = ImGui::CalcItemWidth();
    const float start = ImGui::GetCursorPosX();
    const bool toggled = ImGui::Button(is_apart ? "=" : "3");
    help(is_apart ? "One value for all channels." : "A value for each channel.");
    is_apart = is_apart != toggled;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width - (ImGui::GetCursorPosX() - start));
    const bool moved = sliders(parameter, label, numbers.data(), is_apart ? 3 : 1);
    if (!is_apart) numbers.assign(3, numbers[0]);
    return moved || toggled;
}

bool color(const char* label, Numbers& numbers) {
    return ImGui::ColorEdit3(label, numbers.data(), ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR);
}

bool rows(const Parameter& parameter, const char* label, Rows& list) {
    bool changed = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const std::string row_label = fmt::format("{} {}", label, i + 1);
        const auto count = static_cast<int>(list[i].size());
        changed |= parameter.type == ParameterType::Colors
                       ? color(row_label.c_str(), list[i])
                       : ImGui::DragScalarN(row_label.c_str(), ImGuiDataType_Float, list[i].data(), count, 0.002f);
    }
    const std::size_t before = list.size();
    if (ImGui::SmallButton("more")) list.push_back(list.back());
    ImGui::SameLine();
    if (ImGui::SmallButton("fewer")) list.pop_back();
    return changed || list.size() != before;
}

bool text(const Parameter& parameter, const char* label, std::string& value) {
    const float width = ImGui::CalcItemWidth();
    bool chosen = false;
    if (!parameter.choices.empty()) {
        chosen = choice_list(parameter, "##built-in", value, ImGuiComboFlags_NoPreview);
        ImGui::SameLine(0, 0);
        ImGui::SetNextItemWidth(width - ImGui::GetFrameHeight());
    }
    return ImGui::InputText(label, &value, ImGuiInputTextFlags_EnterReturnsTrue) || chosen;
}

bool control(const Parameter& parameter, const char* label, Value& value) {
    switch (parameter.type) {
        case ParameterType::Flag: return ImGui::Checkbox(label, &std::get<bool>(value));
        case ParameterType::Integer:
        case ParameterType::Number: return sliders(parameter, label, &std::get<float>(value), 1);
        case ParameterType::Pair:
        case ParameterType::Interval: return sliders(parameter, label, std::get<Numbers>(value).data(), 2);
        case ParameterType::Vector:
            return ImGui::DragFloat3(label, std::get<Numbers>(value).data(),
                                     (parameter.slider.high - parameter.slider.low) / 1000, parameter.limit.low,
                                     parameter.limit.high, "%.4g");
        case ParameterType::Channels: return channels(parameter, label, std::get<Numbers>(value));
        case ParameterType::Color: return color(label, std::get<Numbers>(value));
        case ParameterType::Colors:
        case ParameterType::Points: return rows(parameter, label, std::get<Rows>(value));
        case ParameterType::Choice: return choice_list(parameter, label, std::get<std::string>(value));
        case ParameterType::Text:
        case ParameterType::Key:
        case ParameterType::File: return text(parameter, label, std::get<std::string>(value));
    }
    return false;
}

/// Where a key with no default starts when it is switched on.
Value first_value(const Effect& effect, const Parameter& parameter) {
    if (parameter.default_value) return *parameter.default_value;
    if (parameter.type == ParameterType::Points)
        return Rows{{0.25f, 0.25f}, {0.75f, 0.25f}, {0.75f, 0.75f}, {0.25f, 0.75f}};
    if (parameter.type == ParameterType::Colors) return Rows{{0, 0, 0}, {1, 1, 1}};
    if (parameter.type == ParameterType::Text) return effect.label();
    return parameter.choices.empty() ? std::string() : parameter.choices.front();
}

}  // namespace

void help(std::string_view text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(28 * ImGui::GetFontSize());
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool parameter_control(Effect& effect, const Parameter& parameter, const std::string& label) {
    const std::string& key = parameter.name;
    const std::string& shown = label.empty() ? key : label;
    const bool was_set = effect.is_set(key);
    bool is_set = was_set;
    Value value = was_set ? effect.value(key) : first_value(effect, parameter);

    ImGui::PushID(key.c_str());
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool is_checkbox = parameter.type == ParameterType::Flag || (!was_set && !parameter.has_default());
    name_area(effect.label() + '.' + key, {corner.x, corner.y},
              {is_checkbox ? ImGui::GetFrameHeight() : ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    ImGui::BeginGroup();
    bool changed = false;
    if (!parameter.has_default()) {
        changed = ImGui::Checkbox(is_set ? "##set" : (shown + "###set").c_str(), &is_set);
        if (was_set) ImGui::SameLine();
        if (was_set)
            ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    }
    if ((was_set || parameter.has_default()) && control(parameter, shown.c_str(), value)) changed = is_set = true;
    ImGui::EndGroup();
    const bool is_reset = was_set && ImGui::IsItemClicked(ImGuiMouseButton_Right);
    help(parameter.help);
    ImGui::PopID();

    if (is_reset || (changed && !is_set)) {
        effect.unset(key);
        return true;
    }
    try {
        if (changed) effect.set(key, value);
        return changed;
    } catch (const Error& error) {
        ImGui::SetTooltip("%s", error.what());
        return false;
    }
}

}  // namespace gloam::ui
