#include <glm/geometric.hpp>

#include "base/error.hpp"
#include "files/level_items.hpp"
#include "panels/panels.hpp"
#include "view/picking.hpp"

namespace gloam::studio {
namespace {

/// Calls `then` on the window's thread, since a large scene takes a moment.
void with_hit(Studio& studio, const Ray& ray, const std::function<void(const std::optional<Hit>&)>& then) {
    studio.reader.add(
        [&studio, scene = studio.viewer.scene(), subject = studio.subject(), ray, then](const std::stop_token&) {
            studio.later([&studio, subject, then, hit = pick(*scene, ray)] {
                if (studio.subject() == subject) then(hit);
            });
        });
}

void focus_at_depth(Studio& studio, std::size_t index, float depth) {
    Effect& lens = studio.look().effects.at(index);
    const Range limit = lens.type().parameter("focus_distance").limit;
    const bool is_sky = !(depth > 0) || depth > limit.high;
    lens.set("focus_distance", is_sky ? limit.high : std::max(std::round(depth * 1000) / 1000, limit.low));
    studio.look_changed();
    studio.tell(is_sky ? "Focused on the sky" : fmt::format("Focused at {:.2f} m", depth));
}

void focus(Studio& studio, const Projection& projection, glm::vec2 point) {
    const std::size_t index = std::exchange(studio.tool, {}).effect;
    if (studio.viewer.scene()) {
        return with_hit(studio, projection.ray_through(point), [&studio, index](const std::optional<Hit>& hit) {
            focus_at_depth(studio, index, hit ? hit->depth : 0);
        });
    }
    const std::optional<Image>& depth = studio.viewer.image()->depth;
    if (!depth) fail("the image has no depth to focus by; give it one with File > Open depth");
    const glm::vec2 size(depth->size().width, depth->size().height);
    const glm::ivec2 pixel = glm::clamp(projection.picture.fraction_of(point) * size, glm::vec2(0), size - 1.0f);
    focus_at_depth(studio, index, depth->at(pixel.x, pixel.y).r);
}

/// Models stand on the surface that was clicked, and the rest keep clear of it. Lamps with a direction shine at it.
void place(Studio& studio, const Ray& ray) {
    const float reach = studio.viewer.viewpoint().reach;
    with_hit(studio, ray,
             [&studio, ray, reach, item = *std::exchange(studio.tool, {}).item](const std::optional<Hit>& hit) {
                 Effect placed_item = item;
                 const std::string& kind = item.type().name;
                 const bool is_aimed = kind == "spot_light" || kind == "area_light";
                 const float clearance = !hit || kind == "model" ? 0 : std::min(is_aimed ? 2.0f : 0.7f, hit->depth / 4);
                 set_point(placed_item, "position", hit ? hit->position + clearance * hit->normal : ray.at(reach));
                 if (is_aimed) set_point(placed_item, "target", hit ? hit->position : ray.at(2 * reach));
                 studio.item = add_item(*studio.level(), std::move(placed_item));
                 studio.project.changed();
             });
}

}  // namespace

void click_picture(Studio& studio, const Projection& projection, glm::vec2 point) {
    if (studio.tool.kind == Tool::Region) return add_region_corner(studio, projection, point);
    if (studio.tool.kind == Tool::Focus) return focus(studio, projection, point);
    if (!studio.viewer.scene()) return;
    if (studio.tool.kind == Tool::Place) return place(studio, projection.ray_through(point));
    if (studio.tab != Tab::Materials && studio.tab != Tab::Level) return;
    with_hit(studio, projection.ray_through(point), [&studio](const std::optional<Hit>& hit) {
        if (!hit && studio.tab == Tab::Materials) return;
        studio.item = hit ? item_of_placement(*studio.level(), hit->placement) : std::nullopt;
        studio.material = hit ? hit->material : 0;
    });
}

}  // namespace gloam::studio
