#include "effects/effect_kit.hpp"

namespace gloam::effects {
namespace {

constexpr int threads_per_line = 256;

void build(Builder& builder, const Effect& effect) {
    // The sort always works on rows, where memory is contiguous, so columns are transposed on the way in and out.
    const bool is_vertical = effect.text("direction") == "vertical";
    const Extent frame = builder.size();
    const Extent lines = is_vertical ? Extent{frame.height, frame.width} : frame;

    const ImageId keys = builder.add(Stage(effect, "keys")
                                         .texels("color", builder.picture(), 2)
                                         .option("is_vertical", is_vertical)
                                         .amplifies(Amplification::Chaos)
                                         .size(lines)
                                         .precision(Precision::Exact));
    const ImageId moves =
        builder.add_image_kernel(Stage(effect, "sort_line")
                                     .filtered("keys", keys)
                                     .option("is_vertical", is_vertical)
                                     .size(lines)
                                     .precision(Precision::Exact),
                                 {.group_size = {threads_per_line, 1}, .groups = {1, lines.height}}, 1);
    builder.set_picture(builder.add(Stage(effect, "pixel_sort")
                                        .texels("color", builder.picture())
                                        .texels("moves", moves)
                                        .option("is_vertical", is_vertical)));
}

}  // namespace

EffectType pixel_sort() {
    return {
        .purpose = "Sorts runs of pixels into streaks. Every pixel is kept; only its place changes.",
        .signal = Signal::Encoded,
        .parameters =
            {
                choice("direction", {"vertical", "horizontal"}, "Whether columns or rows are sorted."),
                interval("range", {0.35f, 0.75f}, "", {0, 1}, {0, 1},
                         "Runs of pixels whose sRGB-encoded luminance lies in this range are sorted."),
                flag("invert", false, "Sorts the pixels outside the range instead."),
                choice("sort_by", {"lightness", "saturation", "hue"}, "The key, as in the HSL model."),
                flag("ascending", false, "Puts the smallest key at the top or left, instead of the largest."),
                integer("length", 160, "px", {2, 512}, {1, 1024}, "Longer runs are cut into spans of this length."),
                number("length_variation", 100, "px", {0, 256}, {0, 1024},
                       "Each line's spans are shorter by up to this much, so that their ends do not line up."),
                number("jitter", 0, "", {-0.02f, 0.02f}, {-1, 1},
                       "Each line's runs are shifted by up to this fraction of the frame, which frays their ends."),
                number("jitter_rate", 0, "1/s", {0, 30}, {0, 1000}, "How often the shifts change."),
                number("gamma", 1, "", {0.5f, 2}, {0.01f, 10},
                       "Sorted pixels are raised to this power; more is darker."),
                choice("show", {"picture", "mask"}, "`mask` shows in white what is sorted."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
