#include "effects/print/edge_detect.hpp"

namespace gloam::effects {
namespace {

/// The scale and offset that take a difference to the strength of its edge.
glm::vec2 ramp(float threshold, float softness) {
    const float width = std::max(threshold * (2 * softness + 1e-4f), 1e-7f);
    return {1 / width, -threshold * (1 - softness) / width};
}

ImageId luminance_edges(Builder& builder, const Effect& effect) {
    const ImageId tone = builder.add(Stage(effect, "tone").read("color", builder.picture()).precision(Precision::Full));
    return builder.add(Stage(effect, "tone_edges")
                           .window("tones", tone, 1, 8)
                           .amplifies()
                           .uniform("ramp", ramp(effect.number("luminance_threshold"), effect.number("softness")))
                           .precision(Precision::Half));
}

void build(Builder& builder, const Effect& effect) {
    const bool wants_geometry = effect.text("depth") != "off" || effect.flag("normals");
    const bool wants_depth = wants_geometry || effect.is_set("fade_distance");
    // With nothing else to draw from, a lack of depth leaves the whole effect out.
    const bool has_depth = wants_depth && (!effect.flag("luminance") || builder.has_depth_for("its edges from depth"));
    const bool fades = has_depth && effect.is_set("fade_distance");
    const ImageId none = builder.constant(false);
    const ImageId geometry = has_depth && wants_geometry ? geometry_edges(builder, effect, builder.depth(),
                                                                          builder.size(), effect.number("softness"))
                                                         : none;
    builder.apply(Stage(effect, "edge_detect")
                      .read("from_geometry", geometry)
                      .read("from_tone", effect.flag("luminance") ? luminance_edges(builder, effect) : none)
                      .read("depth", fades ? builder.depth() : none)
                      .option("fades", fades));
}

}  // namespace

std::vector<Parameter> geometry_edge_parameters() {
    return {
        choice("depth", {"relative", "metres", "off"},
               "Edges where depth steps. `relative` works alike at every distance and ignores slopes; `metres` adds "
               "up the differences from the eight neighbours."),
        number("depth_threshold", 0.1f, "", {0.01f, 1}, {0, 1e6f},
               "The least step: a share of the distance, or metres."),
        flag("normals", true, "Edges where a surface folds."),
        number("normal_threshold", 2.5f, "", {0.5f, 6}, {0, 100},
               "The least fold, summed over the eight neighbours. A right angle is about 3."),
    };
}

ImageId geometry_edges(Builder& builder, const Effect& effect, ImageId depth, Extent size, float softness) {
    const bool has_normals = effect.flag("normals");
    const ImageId surface = builder.add(Stage(effect, shader("edge_detect"), has_normals ? "surface" : "depth_alone")
                                            .texels("depth", depth, has_normals ? 3 : 1)
                                            .size(size)
                                            .precision(Precision::Full));
    return builder.add(Stage(effect, shader("edge_detect"), "geometry_edges")
                           .window("surface", surface, 1)
                           .uniform("depth_ramp", ramp(effect.number("depth_threshold"), softness))
                           .uniform("normal_ramp", ramp(effect.number("normal_threshold"), softness))
                           .size(size)
                           .precision(Precision::Half));
}

EffectType edge_detect() {
    std::vector<Parameter> parameters = {
        color("color", {0.04f, 0.03f, 0.05f}, "The lines' colour, sRGB-encoded."),
        fraction("softness", 0.5f, "At 0 a line is there or not; at 1 it fades in from no difference at all."),
        flag("luminance", false, "Edges where brightness steps. These need no depth."),
        number("luminance_threshold", 0.2f, "", {0.02f, 0.6f}, {0, 100}, "The least step; black to white is 1."),
        number("fade_distance", 100, "m", {1, 500}, {0.01f, 1e9f}, "Lines fall to 37% over this distance.").optional(),
        number("fade_start", 0, "m", {0, 200}, {0, 1e7f}, "Where the fade begins."),
    };
    const std::vector<Parameter> geometry = geometry_edge_parameters();
    parameters.insert(parameters.begin() + 2, geometry.begin(), geometry.end());
    return {
        .purpose = "Draws lines along the edges in depth, normals and luminance.",
        .signal = Signal::Encoded,
        .depth = DepthUse::Sometimes,
        .parameters = parameters,
        .build = build,
    };
}

}  // namespace gloam::effects
