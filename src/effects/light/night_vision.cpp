#include <bit>

#include "effects/blur.hpp"

namespace gloam::effects {
namespace {

/// Standard deviations, in percent of the frame's height.
constexpr float largest_radius = 2;
constexpr float neighbourhood_radius = 0.8f;

/// The pyramid's value at the luminance where the blur begins. Half floats then keep all their digits down to a
/// millionth of that luminance, and what is too bright for them is not blurred.
constexpr float onset = 64;

/// The two pyramids of night_vision.glsl, for the picture or for depth. Level k has texels of 2^k pixels.
class Pooling {
public:
    Pooling(Builder& builder, const Effect& effect, std::string_view kind, Precision precision, ImageId source)
        : builder_(builder), effect_(effect), kind_(kind), precision_(precision), down_{source} {
        const Extent half = size_of(1);
        down_.push_back(builder.add_image_kernel(
            Stage(effect, "first_down")
                .texels("larger", source, 60)
                .choose("stored", kind)
                .size(half)
                .precision(precision)
                .cost(500),
            {.group_size = {16, 4}, .groups = {half.divided(2 * 16).width, half.divided(4 * 4).height}},
            kind == "color" ? 4 : 2));
        for (int level = 2; level <= survey_source(); ++level) add_down(stage("down", level).choose("gate", "open"));
    }

    /// The neighbourhood's luminance, as stops below the onset.
    ImageId darkness() {
        const Extent size = size_of(survey_level());
        const ImageId survey = builder_.add(Stage(effect_, "survey")
                                                .filtered("larger", down_[survey_source()], 4)
                                                .uniform("onset", onset)
                                                .size(size)
                                                .precision(Precision::Full));
        const float sigma = std::ldexp(neighbourhood_radius / 100 * builder_.size().height, -survey_level());
        const ImageId around = blurred(builder_, {survey, size, 1, Precision::Full}, {.radius = 5, .sigma = sigma});
        return builder_.add(Stage(effect_, "stops_below")
                                .read("light", around)
                                .uniform("stops", stops())
                                .size(size)
                                .precision(Precision::Full));
    }

    /// The stage `entry`, with all that pooled() reads.
    Stage last_stage(std::string_view entry, ImageId darkness) {
        const int top = std::max(top_level(), survey_source());
        for (int level = survey_source() + 1; level <= top; ++level) {
            add_down(with_radius(stage("down", level), darkness, level).choose("gate", "by_radius"));
        }
        ImageId smaller = down_[top];
        for (int level = top; level > 0; --level) {
            smaller = builder_.add(with_radius(stage("up", level), darkness, level)
                                       .filtered("own", down_[level], 8)
                                       .filtered("smaller", smaller)
                                       .option("is_top", level == top)
                                       .cost(150));
        }
        // Few pixels of a frame are in the narrow band that reads all nine neighbours.
        return with_radius(Stage(effect_, entry), darkness, 0).texels("own", down_[0], 2).filtered("smaller", smaller);
    }

private:
    Extent size_of(int level) const { return builder_.size().divided(1 << level); }

    /// The level that is 360 to 719 texels high. Up to it, no filter reaches beyond the neighbourhood.
    int survey_source() const {
        return std::max<int>(1, std::bit_width(static_cast<unsigned>(builder_.size().height / 720)));
    }
    int survey_level() const { return survey_source() + 2; }

    /// Level k reaches a standard deviation of almost sqrt(2) texels.
    int top_level() const {
        return std::bit_width(static_cast<unsigned>(largest_radius / 100 * builder_.size().height / 1.4f));
    }

    float stops() const {
        const glm::vec2 range = effect_.pair("luminance_range");
        return std::max(std::log2(range.y / range.x), 0.01f);
    }

    Stage stage(const std::string& entry, int level) const {
        return Stage(effect_, entry + '_' + kind_).size(size_of(level)).precision(precision_);
    }

    Stage with_radius(Stage stage, ImageId darkness, int level) const {
        const Extent survey = size_of(survey_level());
        const float radius = effect_.number("radius") / 100 * builder_.size().height;
        return stage.filtered("darkness", darkness)
            .uniform("to_darkness", std::ldexp(1.0f, level - survey_level()) / glm::vec2(survey.width, survey.height))
            .uniform("growth", radius / (std::exp2(stops()) - 1))
            .uniform("cap", radius)
            .uniform("stops", stops())
            .uniform("texel_area", std::ldexp(1.0f, 2 * level));
    }

    void add_down(Stage stage) { down_.push_back(builder_.add(stage.filtered("larger", down_.back(), 4))); }

    Builder& builder_;
    const Effect& effect_;
    std::string kind_;
    Precision precision_;
    std::vector<ImageId> down_;
};

void build(Builder& builder, const Effect& effect) {
    const float candelas =
        effect.is_set("white_luminance") ? effect.number("white_luminance") / builder.white() : luminance_unit;
    const float scale = onset * candelas / effect.pair("luminance_range").y;
    const ImageId light = builder.add(Stage(effect, "weighted_light")
                                          .read("color", builder.picture())
                                          .read("ui_mask", builder.ui_mask())
                                          .uniform("scale", scale)
                                          .precision(Precision::Half));
    Pooling color(builder, effect, "color", Precision::Half, light);
    const ImageId darkness = color.darkness();
    builder.keep_shadows();
    builder.apply(color.last_stage("night_vision", darkness).uniform("scale", scale).uniform("onset", onset));

    // These stages are dropped unless a later effect reads depth.
    if (!builder.has_depth()) return;
    const ImageId sharp = builder.depth();
    const ImageId near = builder.add(Stage(effect, "nearness").read("depth", sharp).precision(Precision::Full));
    Pooling depth(builder, effect, "depth", Precision::Full, near);
    builder.set_named(
        "depth",
        builder.add(depth.last_stage("blurred_depth", darkness).read("depth", sharp).precision(Precision::Full)));
}

}  // namespace

EffectType night_vision() {
    return {
        .purpose = "Takes detail and colour out of the dark, as the eye's rods do, so that no gamma slider finds them.",
        .signal = Signal::Luminance,
        .conceals_input = true,
        .parameters =
            {
                interval("luminance_range", {0.01f, 5}, "cd/m²", {0.001f, 10}, {1e-6f, 1e6f},
                         "Blur and the loss of colour begin below the second value, and are complete at the first."),
                number("radius", 1, "%", {0, largest_radius}, {0, largest_radius},
                       "The widest blur's standard deviation, in percent of the frame's height."),
                number(
                    "white_luminance", 4, "cd/m²", {0.1f, 100}, {1e-6f, 1e6f},
                    "What the input's white stands for. Unset, it is 100 for SDR, 203 for HDR10 and 1000 for floats.")
                    .optional(),
                fraction("color_loss", 1, "How far colour fades to what rods see."),
                color("rod_color", {0.55f, 0.74f, 1}, "The hue of the dark. Its brightness does not count."),
            },
        .build = build,
    };
}

}  // namespace gloam::effects
