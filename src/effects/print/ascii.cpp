#include "effects/glyphs.hpp"
#include "effects/print/edge_detect.hpp"

namespace gloam::effects {
namespace {

/// Edges are found on a grid with this many points along a cell's side, whatever the cell's size.
constexpr int points_per_cell = 4;

/// A Gaussian's weights at 0, 1 and 2 points from the centre. Each point already is a mean of two pixels.
glm::vec3 gaussian(float sigma_in_cells) {
    const float sigma = sigma_in_cells * points_per_cell;
    const float first = std::exp(-0.5f / std::max(sigma * sigma - 1.0f / 16, 0.01f));
    const glm::vec3 weights(1, first, std::pow(first, 4.0f));
    return weights / (weights.x + 2 * weights.y + 2 * weights.z);
}

/// A stage that reads the picture or depth through the effect's zoom.
Stage viewing_stage(const Effect& effect, std::string_view entry, Extent frame) {
    const glm::vec2 whole(frame.width, frame.height);
    const float scale = 1 / effect.number("magnification");
    Stage stage(effect, entry);
    stage.option("zooms", effect.is_set("magnification") || effect.is_set("center"))
        .uniform("view", glm::vec3(effect.pair("center") * whole + scale * (0.5f - whole / 2.0f), scale))
        .precision(Precision::Full);
    return stage;
}

/// 1 or 0 at each point of the grid; the strokes follow the borders between the two.
ImageId marks(Builder& builder, const Effect& effect, Extent grid) {
    const bool has_geometry =
        (effect.text("depth") != "off" || effect.flag("normals")) && builder.has_depth_for("its edges from depth");
    const ImageId tones = builder.add(
        viewing_stage(effect, "grid_tone", builder.size()).texels("color", builder.picture(), 4).size(grid));
    const glm::vec2 blurs = effect.pair("line_blurs");
    Stage mark(effect, "mark");
    mark.window("tones", tones, 2)
        .uniform("narrow", gaussian(blurs.x))
        .uniform("wide", gaussian(blurs.y))
        .choose("geometry", has_geometry ? "found" : "none");
    if (has_geometry) {
        const ImageId depth = builder.add(
            viewing_stage(effect, "grid_depth", builder.size()).texels("depth", builder.depth()).size(grid));
        // A filtered image is stored, which gives the edges a pass, and so a tile, of their own.
        mark.filtered("edges", geometry_edges(builder, effect, depth, grid, 0));
    }
    return builder.add(mark.cost(50).amplifies().size(grid).precision(Precision::Half));
}

void build(Builder& builder, const Effect& effect) {
    const Extent cells = builder.size().divided(effect.integer("cell_size"));
    const bool wants_depth = effect.is_set("fade_distance") || effect.is_set("edge_distance");
    const bool has_depth = wants_depth && builder.has_depth_for("its fade with distance");
    const auto strip = [&](std::string_view key, ImageId (*own)(Builder&)) {
        return effect.is_set(key) ? builder.file(effect.text(key)) : own(builder);
    };

    Stage cell = viewing_stage(effect, "cell", builder.size());
    cell.texels("color", builder.picture(), 4)
        .texels("depth", has_depth ? builder.depth() : builder.constant(false))
        .option("fades", effect.is_set("fade_distance"))
        .option("limits_edges", effect.is_set("edge_distance"))
        .choose("stroke", effect.flag("edges") ? "along_marks" : "never")
        .cost(300)
        .amplifies()
        .size(cells);
    if (effect.flag("edges")) {
        const Extent grid{cells.width * points_per_cell, cells.height * points_per_cell};
        cell.texels("marks", marks(builder, effect, grid), 25);
    }
    builder.set_picture(builder.add(Stage(effect, "ascii")
                                        .texels("cells", builder.add(cell))
                                        .texels("fills", strip("glyphs", fill_glyphs))
                                        .texels("strokes", strip("edge_glyphs", edge_glyphs))));
}

}  // namespace

EffectType ascii() {
    std::vector<Parameter> parameters = {
        integer("cell_size", 8, "px", {4, 32}, {4, 256},
                "The side of a character. gloam's own are crispest at multiples of 8."),
        color("color", {1, 1, 1}, "The characters' colour, sRGB-encoded."),
        color("background", {0.02f, 0.02f, 0.03f}, "The colour behind them."),
        fraction("picture_color", 0.75f, "How far the characters take the picture's colour instead."),
        flag("fill", true, "Draw brightness, as denser characters."),
        number("gain", 1.3f, "", {0, 5}, {0, 100}, "Multiplies the brightness that chooses a character."),
        number("gamma", 0.8f, "", {0.2f, 4}, {0.001f, 100}, "That is then raised to this power."),
        number("bias", 0, "", {-0.5f, 0.5f}, {-1, 1}, "Added last. The characters share the range from 0 to 1."),
        flag("invert", false, "Dense characters stand for dark, as on paper."),
        file("glyphs", {}, "A strip of square characters, white on black, from empty to densest."),
        file("edge_glyphs", {}, "A strip whose last four characters are an upright, level, rising and falling stroke."),
        number("fade_distance", 100, "m", {1, 500}, {0.01f, 1e9f}, "Characters fall to 37% over this distance.")
            .optional(),
        number("fade_start", 0, "m", {0, 200}, {0, 1e7f}, "Where the fade begins."),
        number("magnification", 1, "", {1, 4}, {0.01f, 1000},
               "Enlarges the picture, and its depth, but not the characters."),
        pair("center", {0.5f, 0.5f}, "", {0, 1}, {-100, 100}, "The point of the picture that moves to the middle."),
        flag("edges", true, "Draw edges, as strokes."),
        number("edge_length", 0.9f, "cells", {0.25f, 2}, {0, 8}, "How much edge a cell needs for a stroke."),
        number("edge_distance", 100, "m", {1, 500}, {0, 1e7f}, "There are no strokes beyond this.").optional(),
        pair("line_blurs", {0.2f, 0.5f}, "cells", {0.1f, 1}, {0, 100},
             "Lines in luminance come from the difference of two Gaussians with these deviations."),
        number("line_balance", 1, "", {0.8f, 1.1f}, {0, 10},
               "The weight of the second. Below 1, dark areas get an outline too."),
        number("line_threshold", -0.03f, "", {-0.1f, 0.1f}, {-10, 10}, "Lines run where the difference crosses this."),
    };
    std::ranges::copy(geometry_edge_parameters(), std::back_inserter(parameters));
    std::ranges::find(parameters, "normals", &Parameter::name)->default_value = false;
    std::ranges::find(parameters, "depth", &Parameter::name)->default_value = std::string("off");
    return {
        .purpose = "Draws the picture in characters: denser ones for brightness, and strokes along edges.",
        .signal = Signal::Encoded,
        .depth = DepthUse::Sometimes,
        .parameters = parameters,
        .build = build,
    };
}

}  // namespace gloam::effects
