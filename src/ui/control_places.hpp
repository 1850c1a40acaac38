#pragma once

// Where the controls are, by name, for whatever drives the interface with a real mouse.

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <string>
#include <vector>

namespace gloam::ui {

/// While it lives, it gathers the named controls of the current ImGui context that are in view.
struct ControlPlaces {
    ControlPlaces();
    ~ControlPlaces();
    ControlPlaces(const ControlPlaces&) = delete;
    ControlPlaces& operator=(const ControlPlaces&) = delete;

    std::vector<std::pair<std::string, glm::vec4>> areas;  ///< left, top, width and height; clear it before each frame
};

/// Names the last item.
void name_control(std::string_view name);
void name_area(std::string_view name, glm::vec2 corner, glm::vec2 size);

}  // namespace gloam::ui
