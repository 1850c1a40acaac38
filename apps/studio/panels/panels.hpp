#pragma once

// The panels that keep nothing of their own. Each draws into the current ImGui window.

#include "panels/widgets.hpp"
#include "studio.hpp"

namespace gloam::studio {

/// With their keys, which work even while the menus are hidden.
void menus(Studio& studio);
void menu_keys(Studio& studio);

/// The switches above the picture, and the time and messages below it.
void view_bar(Studio& studio);
void status_bar(Studio& studio);

void look_tab(Studio& studio);
void materials_tab(Studio& studio);
void level_tab(Studio& studio);

void duplicate_item(Studio& studio);
void delete_item(Studio& studio);
/// Brings the selected item, or else the whole scene, into view.
void frame_selection(Studio& studio);
/// Finds what is at this point of the window, and gives the user's tool or selection what it needs.
void click_picture(Studio& studio, const Projection& projection, glm::vec2 point);

/// The regions of the open effects, or the one being drawn.
void edit_regions(Studio& studio, const Projection& projection);
void add_region_corner(Studio& studio, const Projection& projection, glm::vec2 point);

}  // namespace gloam::studio
