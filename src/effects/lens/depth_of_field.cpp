#include <numbers>

#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

constexpr int tile_cells = 8;
constexpr int vec4_bytes = 16;

/// The share of the square of its radius that each shape covers.
float area_of(const std::string& shape) {
    static const std::map<std::string, float> areas = {{"circle", std::numbers::pi_v<float>},
                                                       {"square", 2},
                                                       {"pentagon", 2.3776f},
                                                       {"hexagon", 2.5981f},
                                                       {"octagon", 2.8284f},
                                                       {"star", 2.3431f}};
    return areas.at(shape);
}

/// All levels in one image, so that each pixel can choose its own. The smaller ones are slow to compute, so they lie
/// in a row on top, where work starts first.
struct Pyramid {
    Pyramid(Extent first, int max_radius, int texels) {
        Extent row;
        for (int factor = 2; max_radius > texels * factor; factor *= 2) {
            const Extent level = first.divided(factor);
            levels.emplace_back(row.width, 0, level.width, level.height);
            row = {row.width + level.width, std::max(row.height, level.height)};
        }
        levels.emplace(levels.begin(), 0, row.height, first.width, first.height);
        size = {std::max(row.width, first.width), row.height + first.height};
    }

    Extent size;
    std::vector<glm::vec4> levels;  ///< left, top, width and height
};

class Stages {
public:
    Stages(Builder& builder, const Effect& effect) : builder_(builder), effect_(effect) {}

    void build() {
        const ImageId radius = blur_radius();
        const ImageId cells =
            builder_.add(stage("cells").texels("color", builder_.picture(), 4).texels("radius", radius, 4).size(half_));
        const bool has_near = effect_.flag("near_field");
        const ImageId near = near_field(cells);
        const auto with_near = [&](Stage reader) {
            if (has_near) reader.filtered("near", near);
            return reader.choose("near", has_near ? "blurred" : "sharp");
        };
        const ImageId sources = pyramid("far", "sources", cells);
        const ImageId far =
            gathered(gather("far_wide").texels("cells", cells, 4).texels("sources", sources, taps()),
                     with_near(gather("far_field")).read("own", cells).texels("sources", sources, taps()));
        builder_.apply(with_near(stage("depth_of_field")).read("radius", radius).filtered("far", far));
    }

private:
    static int texels_for(const std::string& quality) { return quality == "low" ? 5 : quality == "medium" ? 8 : 14; }
    float taps() const { return 2.0f * texels_ * texels_; }

    Stage stage(std::string_view entry) const {
        return Stage(effect_, entry)
            .uniform("levels", pyramid_.levels)
            .option("level_count", static_cast<int>(pyramid_.levels.size()))
            .option("tile_cells", tile_cells)
            .uniform("boost", 0.98f * effect_.number("highlight_boost"));
    }

    Stage gather(std::string_view entry) const {
        const float angle = effect_.number("rotation") * std::numbers::pi_v<float> / 180;
        const float squeeze = effect_.number("squeeze");
        const float cosine = std::cos(angle);
        const float sine = std::sin(angle);
        return stage(entry)
            .uniform("turn", glm::vec4(cosine * squeeze, -sine * squeeze, sine, cosine))
            .uniform("area", area_of(effect_.text("shape")) / squeeze)
            .option("texels", texels_)
            .cost(25 * taps());
    }

    /// One field: wide circles at a quarter of the frame's size, if there can be any, and the rest at half.
    ImageId gathered(Stage wide, Stage field) {
        const bool has_wide = pyramid_.levels.size() > 1;
        if (has_wide) field.filtered("wide", builder_.add(wide.size(half_.divided(2))));
        return builder_.add(field.choose("wide", has_wide ? "gathered" : "none").size(half_));
    }

    ImageId pyramid(const std::string& field, const std::string& content, ImageId cells) {
        return builder_.add(
            stage(field + '_' + content).choose("field", field).texels("cells", cells, 6).size(pyramid_.size));
    }

    ImageId blur_radius() {
        const ImageId depth = builder_.depth();
        const bool is_fixed = effect_.is_set("focus_distance");
        Stage radius = stage("blur_radius");
        radius.read("depth", depth)
            .choose("focus", is_fixed ? "fixed" : "picked")
            .choose("growth", effect_.is_set("ramp") ? "ramp" : "lens")
            .uniform("max_radius", effect_.number("max_radius"))
            .uniform("near_blur", effect_.flag("near_field") ? effect_.number("near_blur") : 0)
            .precision(Precision::Half);
        if (!is_fixed) {
            const BufferId focus = builder_.add_buffer(vec4_bytes);
            const float memory = 30 / effect_.number("focus_speed");  // what is left then is below a float's last digit
            builder_.add_kernel(stage("pull_focus")
                                    .texels("depth", depth, 9)
                                    .writes_buffer("focus", "Focus", focus)
                                    .uniform("memory", memory),
                                {.group_size = {1, 1}, .groups = {1, 1}});
            radius.reads_buffer("focus", "Focus", focus);
        }
        return builder_.add(radius);
    }

    ImageId near_field(ImageId cells) {
        const Extent tiles = half_.divided(tile_cells);
        const ImageId widest =
            builder_.add(stage("widest_in_tile").texels("cells", cells, tile_cells * tile_cells).size(tiles));
        const int range = effect_.integer("max_radius") * 5 / (8 * tile_cells) + 2;
        const ImageId reach = builder_.add(stage("widest_in_reach")
                                               .texels("widest", widest, 4.0f * range * range)
                                               .uniform("range", range)
                                               .size(tiles));
        const ImageId sources = pyramid("near", "sources", cells);
        const ImageId radii = pyramid("near", "radii", cells);
        const auto near = [&](std::string_view entry) {
            return gather(entry)
                .filtered("reach", reach)
                .texels("sources", sources, taps())
                .texels("radii", radii, taps());
        };
        return gathered(near("near_wide"), near("near_field"));
    }

    Builder& builder_;
    const Effect& effect_;
    Extent half_ = builder_.size().divided(2);
    int texels_ = texels_for(effect_.text("quality"));  ///< the widest radius that is gathered from any one level
    Pyramid pyramid_{half_, effect_.integer("max_radius"), texels_};
};

}  // namespace

EffectType depth_of_field() {
    return {
        .purpose = "Blurs what is out of focus as a lens does, and turns highlights into the shape of its iris.",
        .signal = Signal::Exposed,
        .depth = DepthUse::Always,
        .parameters =
            {
                pair("focus_point", {0.5f, 0.5f}, "", {0, 1}, {0, 1},
                     "Whatever is at this point is sharp. In fractions of the frame, from the top left."),
                number("focus_speed", 6, "1/s", {1, 30}, {0.01f, 1000},
                       "After 1/speed seconds, the focus has made 63% of a change."),
                number("focus_distance", 5, "m", {0.3f, 100}, {0.01f, 1e7f}, "Set, it replaces the focus point.")
                    .optional(),
                number("aperture", 120, "mm", {0, 400}, {0, 1e5f},
                       "The width of the lens's opening: its focal length divided by its f-number."),
                number("ramp", 20, "m", {1, 500}, {0.001f, 1e7f},
                       "Set, it replaces the aperture: blur starts gently, and is at its most this far from the focus.")
                    .optional(),
                integer("max_radius", 32, "px", {4, 64}, {1, 256}, "No point spreads further."),
                fraction("near_blur", 1, "Scales the blur in front of the focus."),
                fraction("far_blur", 1, "Scales the blur behind the focus."),
                flag("near_field", true, "Off, everything in front of the focus is sharp, which is faster."),
                choice("shape", {"circle", "square", "pentagon", "hexagon", "octagon", "star"},
                       "The iris, and so the shape of a blurred point."),
                number("rotation", 0, "degrees", {-90, 90}, {-360, 360}, "Turns the shape clockwise."),
                number("squeeze", 1, "", {1, 2}, {1, 2}, "Narrows the shape, as an anamorphic lens does."),
                fraction("highlight_boost", 0,
                         "Lets whites spread as if they were brighter, for pictures that are clipped. 0 keeps energy."),
                choice("quality", {"medium", "low", "high"}, "How crisp the edges of wide shapes are."),
            },
        .build = [](Builder& builder, const Effect& effect) { Stages(builder, effect).build(); },
    };
}

}  // namespace gloam::effects
