#include "ui/control_places.hpp"

#include <imgui.h>

namespace gloam::ui {

ControlPlaces::ControlPlaces() {
    ImGui::GetIO().UserData = this;
}

ControlPlaces::~ControlPlaces() {
    ImGui::GetIO().UserData = nullptr;
}

void name_control(std::string_view name) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    name_area(name, {corner.x, corner.y}, {size.x, size.y});
}

void name_area(std::string_view name, glm::vec2 corner, glm::vec2 size) {
    auto* places = static_cast<ControlPlaces*>(ImGui::GetIO().UserData);
    const glm::vec2 middle = corner + size / 2.0f;
    if (places != nullptr && ImGui::IsRectVisible({middle.x, middle.y}, {middle.x + 1, middle.y + 1}))
        places->areas.emplace_back(name, glm::vec4(corner, size));
}

}  // namespace gloam::ui
