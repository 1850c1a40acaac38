// Drawing and dragging effects' polygons, on the screen or on their plane in the world.

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

#include "base/error.hpp"
#include "panels/panels.hpp"

namespace gloam::studio {
namespace {

constexpr float grip = 7;
constexpr ImU32 shade = IM_COL32(0, 0, 0, 130);

glm::vec3 point_of(const Numbers& corner) {
    return {corner[0], corner[1], corner.size() > 2 ? corner[2] : 0};
}

Numbers screen_corner(glm::vec2 fraction) {
    // Finer than a pixel at 8K, and short enough to read.
    const glm::vec2 tidy = glm::round(fraction * 1e4f) / 1e4f;
    return {tidy.x, tidy.y};
}

/// Moves between a polygon's corners and the window.
class Polygon {
public:
    Polygon(const Rows& corners, const Projection& projection) : corners_(corners), projection_(projection) {}

    std::optional<glm::vec2> place_of(glm::vec3 point) const {
        return is_in_world() ? projection_.place_of(point) : projection_.picture.at(point);
    }

    std::optional<glm::vec3> point_at(glm::vec2 place) const {
        if (!is_in_world()) return glm::vec3(projection_.picture.fraction_of(place), 0);
        glm::vec3 normal(0);
        for (std::size_t i = 2; i < corners_.size(); ++i) {
            const glm::vec3 fan = glm::cross(corner(i - 1) - corner(0), corner(i) - corner(0));
            if (glm::length(fan) > glm::length(normal)) normal = fan;
        }
        return projection_.ray_through(place).on_plane(corner(0), normal);
    }

    Numbers corner_at(glm::vec3 point) const {
        return is_in_world() ? Numbers{point.x, point.y, point.z} : screen_corner(point);
    }
    glm::vec3 corner(std::size_t index) const { return point_of(corners_[index % corners_.size()]); }

    void outline(bool is_closed) const {
        for (std::size_t i = 0; i + (is_closed ? 0 : 1) < corners_.size(); ++i) {
            const auto ends = is_in_world() ? projection_.line(corner(i), corner(i + 1))
                                            : std::array{*place_of(corner(i)), *place_of(corner(i + 1))};
            if (!ends) continue;
            ImGui::GetWindowDrawList()->AddLine(to_imgui(ends->front()), to_imgui(ends->back()), shade, 3.5f);
            ImGui::GetWindowDrawList()->AddLine(to_imgui(ends->front()), to_imgui(ends->back()), IM_COL32_WHITE, 1.5f);
        }
    }

private:
    bool is_in_world() const { return corners_.front().size() == 3; }

    const Rows& corners_;
    const Projection& projection_;
};

/// A handle that shows as a dot. False if it is behind the camera.
bool dot(const std::string& name, std::optional<glm::vec2> place, float radius) {
    if (!place) return false;
    handle(name, *place, grip);
    const bool is_hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(*place), radius + 1.5f, shade);
    ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(*place), radius, is_hot ? accent : IM_COL32_WHITE);
    return true;
}

Rows edited(const Rows& corners, const Projection& projection) {
    const Polygon polygon(corners, projection);
    const ImGuiIO& io = ImGui::GetIO();
    const std::optional<glm::vec3> mouse = polygon.point_at(to_glm(io.MousePos));
    const auto is_dragged = [&] {
        return mouse && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
    };
    polygon.outline(true);

    Rows result = corners;
    glm::vec3 middle(0);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        middle += polygon.corner(i) / static_cast<float>(corners.size());
        if (!dot(fmt::format("corner {}", i + 1), polygon.place_of(polygon.corner(i)), 4.5f)) continue;
        if (is_dragged()) result[i] = polygon.corner_at(*mouse);
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && corners.size() > 3) result.erase(result.begin() + i);
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 halfway = (polygon.corner(i) + polygon.corner(i + 1)) / 2.0f;
        if (!dot(fmt::format("edge {}", i + 1), polygon.place_of(halfway), 2.5f)) continue;
        // The press makes a corner, and the drag goes on with that.
        if (ImGui::IsItemActivated() && corners.size() < max_points) {
            result.insert(result.begin() + i + 1, polygon.corner_at(halfway));
        } else if (is_dragged()) {
            result[(i + 1) % result.size()] = polygon.corner_at(*mouse);
        }
    }
    if (dot("region", polygon.place_of(middle), 6) && is_dragged() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
        for (Numbers& corner : result) corner = polygon.corner_at(point_of(corner) + *mouse - middle);
    }
    return result;
}

void set_region(Studio& studio, std::size_t index, const Rows& corners) {
    studio.later([&studio, index, corners] {
        Effect& effect = studio.look().effects.at(index);
        effect.set("region", corners);
        if (corners.front().size() == 2) effect.unset("region_space");
        studio.look_changed();
    });
}

void draw_new_region(Studio& studio, const Projection& projection) {
    Rows path = studio.tool.corners;
    if (path.empty()) return;
    const bool can_close = path.size() >= 3;
    if (ImGui::IsWindowHovered())
        path.push_back(screen_corner(projection.picture.fraction_of(to_glm(ImGui::GetMousePos()))));
    Polygon(path, projection).outline(false);
    dot("first corner", projection.picture.at(point_of(path.front())), 5.5f);
    const bool is_closed =
        ImGui::IsItemClicked() || shortcut(GLFW_KEY_ENTER) || studio.tool.corners.size() == max_points;
    if (!can_close || !is_closed) return;
    set_region(studio, studio.tool.effect, studio.tool.corners);
    studio.tool = {};
}

}  // namespace

void add_region_corner(Studio& studio, const Projection& projection, glm::vec2 point) {
    studio.tool.corners.push_back(screen_corner(projection.picture.fraction_of(point)));
}

void edit_regions(Studio& studio, const Projection& projection) {
    if (studio.tool.kind == Tool::Region) return draw_new_region(studio, projection);
    for (const std::size_t index : studio.open_effects) {
        if (index >= studio.look().effects.size() || !studio.look().effects[index].is_set("region")) continue;
        const Rows& corners = studio.look().effects[index].rows("region");
        ImGui::PushID(static_cast<int>(index));
        if (const Rows result = edited(corners, projection); result != corners) set_region(studio, index, result);
        ImGui::PopID();
    }
}

}  // namespace gloam::studio
