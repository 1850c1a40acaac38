#include "effects/print/downscale.hpp"

namespace gloam::effects {
namespace {

Stage cell_stage(std::string_view entry, int cell_size) {
    Stage stage(shader("downscale"), entry);
    stage.option("cell_size", cell_size);
    return stage;
}

ImageId cell_means(Builder& builder, int cell_size) {
    const Extent cells = builder.size().divided(cell_size);
    const auto mean = [&](ImageId image, bool across, Extent size) {
        const auto taps = static_cast<float>(cell_size);
        return builder.add(cell_stage("cell_mean", cell_size)
                               .texels("color", image, taps)
                               .option("axis", across ? 0 : 1)
                               .cost(8 * taps)
                               .size(size));
    };
    return mean(mean(builder.picture(), false, {builder.size().width, cells.height}), true, cells);
}

void build(Builder& builder, const Effect& effect) {
    const int factor = effect.integer("factor");
    if (factor == 1) return;
    const ImageId cells =
        effect.text("shrink") == "average" ? cell_means(builder, factor) : cell_centers(builder, factor);
    builder.set_picture(effect.text("enlarge") == "blocks"
                            ? as_blocks(builder, cells, factor)
                            : builder.add(cell_stage("smoothed", factor).filtered("cells", cells)));
}

}  // namespace

ImageId cell_centers(Builder& builder, int cell_size) {
    if (cell_size == 1) return builder.picture();
    return builder.add(cell_stage("cell_center", cell_size)
                           .texels("color", builder.picture())
                           .size(builder.size().divided(cell_size)));
}

ImageId as_blocks(Builder& builder, ImageId cells, int cell_size) {
    return cell_size == 1 ? cells : builder.add(cell_stage("blocks", cell_size).texels("cells", cells));
}

EffectType downscale() {
    return {
        .purpose = "Shows the picture at a lower resolution.",
        .signal = Signal::Encoded,
        .parameters =
            {
                integer("factor", 4, "px", {1, 16}, {1, 256}, "The side of each large pixel."),
                choice("shrink", {"average", "center"},
                       "A large pixel is the mean of those that it covers, or the middle one, which is crisper and "
                       "shimmers in motion."),
                choice("enlarge", {"blocks", "bilinear"}, "Whether large pixels have hard edges or run together."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
