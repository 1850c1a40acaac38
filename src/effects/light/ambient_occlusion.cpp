#include "effects/light/ambient_occlusion.hpp"

#include <bit>

namespace gloam::effects {

EffectType ambient_occlusion();

namespace {

struct Quality {
    int slices = 0;
    int steps = 0;      ///< on each side of a slice
    int most_rows = 0;  ///< a higher frame is traced at half size
};

Quality quality_of(const std::string& name) {
    if (name == "low") return {1, 6, 600};
    if (name == "medium") return {2, 7, 600};
    if (name == "high") return {2, 10, 600};
    return {4, 12, max_image_side};
}

ImageId add_visibility(Builder& builder, const Effect& effect) {
    constexpr int most_levels = 5;
    const Quality quality = quality_of(effect.text("quality"));
    const int step = builder.size().height > quality.most_rows ? 2 : 1;
    const Extent size = builder.size().divided(step);
    const int levels =
        std::min<int>(most_levels, std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
    const auto stage = [&](std::string_view entry) {
        return Stage(effect, shader("ambient_occlusion"), entry)
            .option("step", step)
            .size(size)
            .precision(Precision::Half);
    };

    const ImageId depth =
        builder.add(stage("reduce").texels("depth", builder.depth()).levels(levels).precision(Precision::Full));
    const auto samples = static_cast<float>(2 * quality.slices * quality.steps);
    const ImageId noisy = builder.add(stage("trace")
                                          .texels("depth", depth, samples)
                                          .read("normal", builder.normals(depth, step))
                                          .option("slices", quality.slices)
                                          .option("steps", quality.steps)
                                          .choose("sample", levels > 1 ? "level" : "texel")
                                          .option("last_level", levels - 1)
                                          .cost(40 * samples));
    const ImageId across = builder.add(stage("denoise").window("noisy", noisy, 2, 5).option("vertical", false));
    const ImageId clean = builder.add(stage("denoise").window("noisy", across, 2, 5).option("vertical", true));
    if (step == 1) return builder.add(stage("visibility").read("clean", clean));
    return builder.add(stage("enlarge").texels("clean", clean, 4).read("depth", builder.depth()).size(builder.size()));
}

void build(Builder& builder, const Effect& effect) {
    const ImageId visibility = add_visibility(builder, effect);
    builder.set_named("occlusion", visibility);
    builder.apply(Stage(effect, "ambient_occlusion").read("visibility", visibility));
}

}  // namespace

ImageId occlusion(Builder& builder) {
    if (const auto earlier = builder.named("occlusion")) return *earlier;
    return add_visibility(builder, Effect(std::make_shared<const EffectType>(ambient_occlusion())));
}

EffectType ambient_occlusion() {
    return {
        .purpose = "Darkens creases and contacts, where nearby surfaces keep ambient light away.",
        .signal = Signal::Exposed,
        .depth = DepthUse::Always,
        .parameters =
            {
                number("radius", 1, "m", {0.1f, 5}, {0.001f, 1000}, "How far away a surface can cast occlusion."),
                number("strength", 1.5f, "", {0, 4}, {0, 20}, "The power that visibility is raised to. 1 is physical."),
                number("falloff", 0.6f, "", {0.01f, 1}, {0.01f, 10},
                       "The outer share of the radius, over which occlusion fades."),
                number("thinness", 0, "", {0, 2}, {0, 100},
                       "Takes things in front to be thinner, so that they darken less of what is behind them."),
                choice("quality", {"medium", "low", "high", "ultra"},
                       "28, 12, 40 or 96 samples. All but `ultra` trace frames over 600 rows at half size."),
                flag("multi_bounce", true, "Bright surfaces give light back, in their own colour."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
