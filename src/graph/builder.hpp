#pragma once

#include "graph/probe.hpp"
#include "graph/stage.hpp"
#include "look/look.hpp"

namespace gloam {

/// Thrown while an effect declares its stages, if it needs depth and the frame has none.
struct MissingDepth {};

/// What an effect declares its stages to. It tracks the picture, what its numbers mean, and the named images.
class Builder {
public:
    Builder(const Look& look, const FrameFormat& format, const Graph* earlier = nullptr);

    /// What the effects work at: the look's resolution, or else the frame's.
    Extent size() const { return size_; }

    /// The picture so far, as vec3.
    ImageId picture() const { return state_.picture; }
    /// Replaces the picture. `signal` says what the new numbers mean, if that changed.
    void set_picture(ImageId image, std::optional<Signal> signal = {});
    /// Replaces the picture by the output of `stage`, which gets the old one as `color` unless it reads that itself.
    void apply(Stage stage, std::optional<Signal> signal = {});
    /// Converts the picture. It does nothing in a look that works on sRGB numbers.
    void require(Signal signal);
    /// The picture's value at white.
    float white() const;
    /// The cd/m^2 that white stands for in the scene. An exposure that is set in physical units changes it.
    float white_luminance() const { return state_.white_luminance; }
    void set_white_luminance(float luminance) { state_.white_luminance = luminance; }
    /// How many times white the output can show.
    float headroom() const { return look_.srgb_numbers ? 1 : format_.output.encoding.headroom(); }
    /// Says that values a millionth of white matter. Until it is tone mapped, an HDR picture then avoids half floats.
    void keep_shadows() { state_.keeps_shadows = true; }

    /// Adds a stage that gives an image. Identical stages without uniforms are shared, and unused ones cost nothing.
    ImageId add(const Stage& stage);
    /// Adds a `void` function, run by every thread of `dispatch`, that writes buffers.
    void add_kernel(const Stage& stage, Dispatch dispatch);
    /// Adds a kernel that gives an image. Between them, its threads must call `store_pixel(p, value)` for every pixel.
    ImageId add_image_kernel(const Stage& stage, Dispatch dispatch, int channels);
    BufferId add_buffer(int bytes, Report report = Report::None);
    /// The image file that the look calls `name`, as sRGB-encoded vec4.
    ImageId file(const std::string& name);
    /// One table of the LUT file that the look calls `name`. A stage that reads it with texels() gets NAME_texel(ivec3)
    /// and the constants NAME_size (0 if the file has no such table), NAME_scale and NAME_offset (input to index).
    /// Curves are cut into rows of 256 entries.
    ImageId lut(const std::string& name, FileContent table);
    /// The same value everywhere, at the frame's size.
    ImageId constant(bool one);

    /// Metres along the view axis, as float, at the frame's size; the sky is at `frame.far`. Throws MissingDepth.
    ImageId depth();
    bool has_depth() const { return raw_depth_.has_value(); }
    /// Notes that the effect runs without `feature`, for lack of depth.
    void note_no_depth_for(std::string_view feature);
    /// Whether there is depth for `feature`. If not, the look either notes that it is left out, or MissingDepth.
    bool has_depth_for(std::string_view feature);
    /// Unit normals in view space, from their layer or rebuilt from `depth`, whose pixels are `step` frame pixels
    /// apart.
    ImageId normals(ImageId depth, int step = 1);
    /// A renderer's layer as vec3, if the frame has it. Volumetric light comes scaled as the picture has been so far.
    std::optional<ImageId> layer(Layer layer);
    /// Tells the user that the effect runs in another way than they may expect. `text` follows its label.
    void note(std::string_view text);
    /// 1 on interface pixels, as float.
    ImageId ui_mask();
    /// 1 where an effect applies that may spare the sky, as float.
    ImageId sky_mask(bool include_sky);

    /// Images that one effect leaves for later ones. Setting "depth" changes what they get from depth().
    void set_named(std::string_view name, ImageId image);
    std::optional<ImageId> named(std::string_view name) const;

    /// 1 where a guide or a debug view is drawn, as float. Exposure leaves those pixels alone.
    ImageId annotations();
    void annotate(ImageId mask);

    /// Samples the picture as it is now, for the host.
    void add_probe(const Probe& probe);
    /// Adds the effect's stages, confined by the keys common to all effects.
    void add_effect(const Effect& effect);
    /// Adds the output and gives the graph up.
    Graph finish() &&;

private:
    /// Everything that an effect can change for the following ones.
    struct State {
        ImageId picture{};
        Signal signal = Signal::Exposed;
        bool tone_mapped = false;
        bool keeps_shadows = false;
        float white_luminance = 0;
        std::optional<ImageId> annotations;
        std::map<std::string, ImageId, std::less<>> named;
    };

    ImageId add_image(GraphImage image);
    ImageId find_or_add_image(const GraphImage& image);
    GraphImage output_of(const Stage& stage, int channels) const;
    GraphStage link(const Stage& stage);
    PixelFormat storage_format(Precision precision, int channels) const;
    ImageId input_image(ImageSource source, PixelFormat format, int channels);
    /// The image at size(), by nearest pixel.
    ImageId fitted(ImageId image);
    void decode_input();
    void convert(Signal signal);
    void encode(const Encoding& encoding);
    void encode_output();
    void confine(const Effect& effect, const State& before);

    const Look& look_;
    FrameFormat format_;
    Extent size_;
    Graph graph_;
    State state_;
    ImageId input_{};
    ImageId input_light_{};  ///< the decoded input, before any effect
    std::optional<ImageId> raw_depth_;
    std::string label_;  ///< of the effect being added
    bool any_effect_ = false;
    std::map<const char*, std::shared_ptr<const GlslModule>> modules_;
};

/// The stages of every enabled effect of `look`, from the frame's input to its output. The GLSL that an `earlier`
/// graph has parsed is not parsed again, which is most of the work when only a slider has moved.
Graph build_graph(const Look& look, const FrameFormat& format, const std::optional<Probe>& probe = {},
                  const Graph* earlier = nullptr);

}  // namespace gloam
