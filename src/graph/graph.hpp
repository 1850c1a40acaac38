#pragma once

#include <array>
#include <filesystem>
#include <memory>

#include "graph/frame_format.hpp"
#include "graph/glsl_module.hpp"

namespace gloam {

/// Indices into a Graph's lists.
enum class ImageId : int {};
enum class BufferId : int {};

enum class ImageSource { Stage, Color, Depth, UiMask, File, Output, Normals, Albedo, Volumetric };

constexpr ImageSource source_of(Layer layer) {
    return ImageSource(static_cast<int>(ImageSource::Normals) + static_cast<int>(layer));
}

/// What an ImageSource::File is read as. A LUT's tables are volumes; see Builder::lut.
enum class FileContent { Picture, LutCurves, LutCube };

/// Of images with one to four channels.
inline constexpr std::array<std::string_view, 4> glsl_types = {"float", "vec2", "vec3", "vec4"};

/// An image is written once, by one stage. The planner decides whether it ever reaches memory.
struct GraphImage {
    ImageSource source = ImageSource::Stage;
    Extent size;
    PixelFormat format = PixelFormat::Rgba16f;
    int channels = 4;
    int levels = 1;         ///< level k holds every 2^k-th pixel of level 0, unfiltered
    float scale = 1;        ///< applied on store and undone on load, to keep values within half floats
    bool saturate = true;   ///< store NaN as 0, and overflow as the largest finite value
    bool exact = false;     ///< half floats hold its values without rounding
    bool extended = false;  ///< three half floats, and five more bits of each in the fourth
    int producer = -1;      ///< index of the stage
    std::filesystem::path file;
    FileContent content = FileContent::Picture;

    bool operator==(const GraphImage&) const = default;
};

/// What a buffer tells the host, in a graph that has a Probe.
enum class Report {
    None,
    Probe,  ///< it is a ProbeBlock
    Ev100,  ///< it starts with a float: the exposure that an effect chose
};

/// Zero at first, and kept from frame to frame. It holds one std140 struct.
struct GraphBuffer {
    int bytes = 0;
    Report report = Report::None;
    std::string label;  ///< of its effect

    bool operator==(const GraphBuffer& other) const { return bytes == other.bytes && report == other.report; }
};

/// How a stage reads an image called NAME. Reads beyond the edge give the edge.
enum class Access {
    Point,     ///< this pixel, as the entry function's argument NAME
    Window,    ///< NAME_at(ivec2 offset), within `radius`
    Texels,    ///< NAME_texel(ivec2), anywhere, and NAME_level(ivec2, int) if it has levels
    Filtered,  ///< NAME_sample(vec2 uv), bilinear, as well as NAME_texel
    Tiled,     ///< as Filtered, repeating
    Composed,  ///< as Filtered, but NAME_sample runs the warp that gives the image at `uv` itself; see Stage::warp
};

struct Read {
    std::string name;
    ImageId image{};
    Access access = Access::Point;
    int radius = 0;
    float taps = 1;  ///< reads for each pixel or thread of the stage, for the planner's estimate
    bool is_warp = false;

    bool operator==(const Read&) const = default;
};

struct BufferUse {
    std::string name;
    std::string type;  ///< a struct of the stage's GLSL
    BufferId buffer{};
    bool writes = false;

    bool operator==(const BufferUse&) const = default;
};

/// A number that reaches the shader through a buffer, so that changing it compiles nothing.
struct Uniform {
    std::string name;
    std::string type;
    int array_size = 0;
    std::vector<glm::vec4> data;  ///< std140, every member on a 16-byte boundary; integers as their bits

    /// Values are left out: they are no part of a graph's structure.
    bool operator==(const Uniform& other) const {
        return name == other.name && type == other.type && array_size == other.array_size;
    }
};

/// The launch of a stage that is not a function of one pixel.
struct Dispatch {
    Extent group_size;
    Extent groups;

    bool operator==(const Dispatch&) const = default;
};

/// How much a stage makes of rounding in what it reads.
enum class Amplification {
    None,
    Steps,  ///< it thresholds or quantises: a tiny error may change a pixel completely
    Chaos,  ///< one such change moves many other pixels, as in a sort
};

/// A GLSL function that gives one pixel of `output`, or, with `dispatch`, a kernel that writes buffers.
struct GraphStage {
    std::string label;
    std::shared_ptr<const GlslModule> module;
    std::string entry;
    std::vector<const Declaration*> code;  ///< what the entry needs of the module
    Options options;
    std::vector<Uniform> uniforms;
    std::vector<Read> reads;
    std::vector<BufferUse> buffers;
    std::optional<ImageId> output;
    std::optional<Dispatch> dispatch;
    Amplification amplification = Amplification::None;
    float cost = 0;     ///< rough instructions per pixel, without reads
    float powers = 0;   ///< calls of pow(), or their like, which `cost` counts as a GPU does
    bool once = false;  ///< the same in every frame, until its uniforms change

    /// The same code on the same images. Labels and the values of uniforms may differ.
    bool same_work(const GraphStage& other) const;
};

/// What a look computes, in an order in which each stage comes after those that it reads.
struct Graph {
    FrameFormat format;
    Extent working_size;  ///< the frame as the effects see it
    std::vector<GraphImage> images;
    std::vector<GraphBuffer> buffers;
    std::vector<GraphStage> stages;
    std::vector<std::string> notes;  ///< what was left out, for the user

    const GraphImage& operator[](ImageId id) const { return images[static_cast<std::size_t>(id)]; }
    GraphImage& operator[](ImageId id) { return images[static_cast<std::size_t>(id)]; }

    /// True if the stage draws a texture or a table of its own size, and nothing that lies over the frame.
    bool is_table(const GraphStage& stage) const { return stage.once && (*this)[*stage.output].size != working_size; }

    /// True if the graphs differ at most in the values of uniforms, so that one pipeline can run both.
    bool same_structure(const Graph& other) const;
};

}  // namespace gloam
