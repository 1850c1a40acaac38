#pragma once

// Changes to a level's list of items.

#include "look/document.hpp"

namespace gloam::studio {

/// Its `name`, or else its file's, or else its kind's.
std::string item_title(const Effect& item);

/// Adds it at the end, under a name that no other item has, and gives its index. Throws if the level is full.
std::size_t add_item(Document& level, Effect item);

/// To the millimetre, so that the file stays easy to read.
void set_point(Effect& item, std::string_view key, glm::vec3 point);

/// The index of the item that gives the scene this placement, if there is one, and the other way round.
std::optional<std::size_t> item_of_placement(const Document& level, std::size_t placement);
std::size_t placement_of_item(const Document& level, std::size_t item);

/// The key that holds a light's intensity when `lumens` does not.
std::string intensity_key(const Effect& light);

/// States the light's intensity in lumens, or in the unit of its own key, and leaves it as bright as it is.
void set_light_unit(Effect& light, bool in_lumens);

}  // namespace gloam::studio
