#include "files/level_items.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "scene/level.hpp"

namespace gloam::studio {
namespace {

bool is_model(const Effect& item) {
    return item.type().name == "model";
}

}  // namespace

std::string item_title(const Effect& item) {
    const bool goes_by_file = item.is_set("file") && !item.is_set("name");
    return goes_by_file ? std::filesystem::path(item.text("file")).stem().string() : item.label();
}

std::size_t add_item(Document& level, Effect item) {
    if (level.items.size() >= max_items) fail("a level holds at most {} items", max_items);
    std::string stem = item_title(item);
    if (const std::size_t end = stem.find_last_not_of("0123456789"); end < stem.size() && stem[end] == ' ')
        stem.resize(end);
    for (int number = 2; std::ranges::contains(level.items, item_title(item), item_title); ++number)
        item.set("name", fmt::format("{} {}", stem, number));
    level.items.push_back(std::move(item));
    return level.items.size() - 1;
}

void set_point(Effect& item, std::string_view key, glm::vec3 point) {
    const Range limit = item.type().parameter(key).limit;
    const glm::vec3 tidy = glm::clamp(glm::round(point * 1000.0f) / 1000.0f + 0.0f, limit.low, limit.high);
    item.set(key, Numbers{tidy.x, tidy.y, tidy.z});
}

std::optional<std::size_t> item_of_placement(const Document& level, std::size_t placement) {
    for (const auto& [index, item] : std::views::enumerate(level.items)) {
        if (is_model(item) && placement-- == 0) return index;
    }
    return {};
}

std::size_t placement_of_item(const Document& level, std::size_t item) {
    return std::ranges::count_if(level.items | std::views::take(item), is_model);
}

std::string intensity_key(const Effect& light) {
    return light.type().name == "area_light" ? "luminance" : "candela";
}

void set_light_unit(Effect& light, bool in_lumens) {
    if (light.is_set("lumens") == in_lumens) return;
    const std::string own = intensity_key(light);
    const float ratio = lumens_per_unit(light);
    if (in_lumens) light.set("lumens", light.number(own) * ratio);
    if (!in_lumens) light.set(own, light.number("lumens") / ratio);
    light.unset(in_lumens ? own : "lumens");
}

}  // namespace gloam::studio
