#include "panels/gizmo.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <numbers>
#include <ranges>
#include <set>

#include "files/level_items.hpp"
#include "panels/widgets.hpp"
#include "scene/level.hpp"

namespace gloam::studio {
namespace {

constexpr float arrow_length = 64;
constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr ImU32 plate = IM_COL32(18, 18, 18, 190);

glm::vec2 around(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

bool is_in_world(const Effect& item) {
    return !item.is_set("on_camera") || !item.flag("on_camera");
}

/// Draws lines that are given in an item's own space.
struct Pen {
    void line(glm::vec3 from, glm::vec3 to) const {
        if (const auto ends = projection.line(place * glm::vec4(from, 1), place * glm::vec4(to, 1)))
            ImGui::GetWindowDrawList()->AddLine(to_imgui(ends->front()), to_imgui(ends->back()), accent & 0xc0ffffff,
                                                1.2f);
    }

    void box(const Box& shape) const {
        for (int corner = 0; corner < 8; ++corner) {
            for (const int bit : {1, 2, 4}) {
                if ((corner & bit) == 0) line(shape.corner(corner), shape.corner(corner | bit));
            }
        }
    }

    void cone(float degrees, float length) const {
        constexpr int steps = 32;
        const auto rim = [&](int step) {
            return length * glm::vec3(std::sin(glm::radians(degrees)) * around(turn * step / steps),
                                      -std::cos(glm::radians(degrees)));
        };
        for (int step = 0; step < steps; ++step) line(rim(step), rim(step + 1));
        for (int step = 0; step < steps; step += steps / 4) line({}, rim(step));
    }

    const Projection& projection;
    glm::mat4 place;
};

void outline(Studio& studio, const Projection& projection, const Effect& item) {
    const std::string& kind = item.type().name;
    const Pen pen{projection, place_of(item)};
    const float reach = item.is_set("target") ? glm::distance(item.channels("target"), item.channels("position")) : 1;
    if (kind == "fog_volume") pen.box({item.channels("size") / -2.0f, item.channels("size") / 2.0f});
    if (kind == "area_light") pen.box({{item.pair("size") / -2.0f, 0}, {item.pair("size") / 2.0f, 0}});
    if (kind == "spot_light") pen.cone(item.number("outer_angle"), reach);
    if (kind == "area_light" || kind == "camera") pen.line({}, {0, 0, -reach});
    const std::vector<Placement>& placements = studio.viewer.scene()->placements;
    if (const std::size_t index = placement_of_item(*studio.level(), *studio.item);
        kind == "model" && index < placements.size())
        Pen{projection, glm::scale(pen.place, item.channels("scale"))}.box(placements[index].model->bounds);
}

void draw_icon(const std::string& kind, glm::vec2 at, ImU32 ink) {
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    const auto point = [&](float x, float y) { return to_imgui(at + glm::vec2(x, y)); };
    drawing.AddCircleFilled(to_imgui(at), 10, plate);
    if (kind == "point_light") {
        drawing.AddCircleFilled(to_imgui(at), 2.5f, ink);
        for (int ray = 0; ray < 8; ++ray)
            drawing.AddLine(to_imgui(at - 0.5f + 4.5f * around(turn * ray / 8)),
                            to_imgui(at - 0.5f + 7.0f * around(turn * ray / 8)), ink);
    } else if (kind == "spot_light") {
        drawing.AddTriangleFilled(point(0, -6), point(5.5f, 4), point(-5.5f, 4), ink);
    } else if (kind == "area_light") {
        drawing.AddRectFilled(point(-5, -4), point(5, 4), ink);
    } else if (kind == "fog_volume") {
        for (const float y : {-4.0f, -0.5f, 3.0f}) drawing.AddLine(point(-5.5f, y), point(4.5f, y), ink, 1.5f);
    } else if (kind == "camera") {
        drawing.AddRectFilled(point(-6, -3.5f), point(2, 3.5f), ink, 1);
        drawing.AddTriangleFilled(point(1, 0), point(6, -3.5f), point(6, 3.5f), ink);
    } else if (kind == "probe") {
        drawing.AddCircle(to_imgui(at), 5, ink, 0, 1.5f);
    } else {
        drawing.AddCircleFilled(to_imgui(at), 4, ink);
    }
}

}  // namespace

void Gizmo::drag(Studio& studio, const Projection& projection, Effect& item, const char* key, glm::vec3 axis) {
    if (ImGui::IsItemActivated()) start_ = item.channels(key);
    const std::optional<glm::vec2> from = projection.place_of(start_);
    if (!from || !ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) return;
    // Of the planes through the axis, the one that faces the camera most.
    const glm::vec3 sight =
        axis == glm::vec3(0) ? projection.camera.world_from_camera[2] : projection.ray_through(*from).direction;
    const glm::vec3 normal = sight - axis * glm::dot(sight, axis);
    const auto grabbed = projection.ray_through(to_glm(ImGui::GetIO().MouseClickedPos[0])).on_plane(start_, normal);
    const auto held = projection.ray_through(to_glm(ImGui::GetMousePos())).on_plane(start_, normal);
    if (!grabbed || !held) return;

    studio.viewer.viewpoint();  // a camera that frames the scene would move with the item
    const glm::vec3 before = item.channels(key);
    const glm::vec3 offset = *held - *grabbed;
    set_point(item, key, start_ + (axis == glm::vec3(0) ? offset : axis * glm::dot(offset, axis)));
    if (item.channels(key) != before) studio.project.changed();
}

void Gizmo::draw_arrows(Studio& studio, const Projection& projection, Effect& item) {
    constexpr std::array colors = {IM_COL32(240, 96, 96, 255), IM_COL32(130, 210, 100, 255),
                                   IM_COL32(100, 160, 250, 255)};
    const glm::vec3 position = item.channels("position");
    const std::optional<glm::vec2> root = projection.place_of(position);
    if (!root) return;
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    for (int index = 0; index < 3; ++index) {
        const glm::vec3 axis = glm::mat3(1)[index];
        const auto tip =
            projection.place_of(position + axis * arrow_length * projection.scale_at(projection.depth_of(position)));
        // One that points at the camera could not be dragged along.
        if (!tip || glm::distance(*tip, *root) < 20) continue;
        handle(std::string("along ") + "xyz"[index], *tip, 9);
        const ImU32 ink = ImGui::IsItemHovered() || ImGui::IsItemActive() ? IM_COL32_WHITE : colors.at(index);
        const glm::vec2 along = 6.0f * glm::normalize(*tip - *root);
        const glm::vec2 across(-along.y, along.x);
        drawing.AddLine(to_imgui(*root + 1.7f * along - 0.5f), to_imgui(*tip - 0.5f), ink, 2);
        drawing.AddTriangleFilled(to_imgui(*tip + 1.3f * along), to_imgui(*tip - along + 0.9f * across),
                                  to_imgui(*tip - along - 0.9f * across), ink);
        drag(studio, projection, item, "position", axis);
    }
    const auto target = item.is_set("target") ? projection.place_of(item.channels("target")) : std::nullopt;
    if (!target) return;
    handle("target", *target, 8);
    drawing.AddCircle(to_imgui(*target), 6, ImGui::IsItemHovered() ? IM_COL32_WHITE : accent, 0, 2);
    drag(studio, projection, item, "target");
}

void Gizmo::draw(Studio& studio, const Projection& projection) {
    if (Effect* item = studio.selected_item(); item != nullptr && is_in_world(*item)) {
        outline(studio, projection, *item);
        draw_arrows(studio, projection, *item);
    }
    std::set<std::pair<int, int>> taken_cells;
    for (const auto& [index, item] : std::views::enumerate(studio.level()->items)) {
        const bool is_selected = &item == studio.selected_item();
        const std::optional<glm::vec2> at = projection.place_of(item.channels("position"));
        // A model is its own mark.
        if (!at || !is_in_world(item) || (item.type().name == "model" && !is_selected)) continue;
        if (!is_selected && !projection.picture.contains(*at)) continue;
        // In a crowd, marks shrink to dots.
        const glm::ivec2 cell = *at / 20.0f;
        bool has_room = true;
        for (int i = 0; i < 9; ++i)
            has_room = has_room && !taken_cells.contains({cell.x + i % 3 - 1, cell.y + i / 3 - 1});
        if (has_room) taken_cells.emplace(cell.x, cell.y);
        ImGui::PushID(static_cast<int>(index));
        handle("mark of " + item_title(item), *at, has_room || is_selected ? 10 : 4);
        ImGui::PopID();
        if (is_selected || ImGui::IsItemHovered()) {
            draw_icon(item.type().name, *at, accent);
        } else if (has_room) {
            draw_icon(item.type().name, *at, IM_COL32_WHITE);
        } else {
            ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(*at), 3.5f, plate);
            ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(*at), 2, IM_COL32_WHITE);
        }
        ui::help(item_title(item));
        if (ImGui::IsItemActivated()) studio.item = index;
        drag(studio, projection, item, "position");
    }
}

}  // namespace gloam::studio
