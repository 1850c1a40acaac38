#pragma once

// What the video module offers. FFmpeg's libraries are slow to load, so the program opens the module only for a video.
// Everything throws Error, starting with the file's name.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "io/image_file.hpp"

namespace gloam::video {

struct Ratio {
    int numerator = 0;
    int denominator = 1;

    double times(std::int64_t count) const { return static_cast<double>(count) * numerator / denominator; }
};

/// When a frame is shown, in ticks from the video's start.
struct Showing {
    std::int64_t start = 0;
    std::int64_t duration = 1;
};

/// How subsampled chroma becomes RGB and back.
enum class Chroma {
    Smooth,  ///< interpolated at its true position
    Blocks,  ///< repeated and then averaged, so that what a look leaves alone comes back as it was
};

struct VideoFormat {
    Extent size;  ///< upright
    PixelFormat pixels = PixelFormat::Rgba8;
    Encoding encoding;
    bool has_alpha = false;
    Ratio tick;        ///< seconds
    Ratio frame_rate;  ///< the usual one, if it varies
};

struct DecodedFrame {
    Showing showing;
    std::function<Picture()> picture;  ///< converts it, on any thread
};

class Reader {
public:
    virtual ~Reader() = default;

    virtual const VideoFormat& format() const = 0;
    /// What the file claims; 0 if it does not say.
    virtual std::int64_t expected_frames() const = 0;
    /// The start of every frame in seconds, found by going through the file without decoding.
    virtual std::vector<double> frame_times() const = 0;

    /// Nothing at the end. What is damaged is skipped or concealed, and told to `on_damage` without the file's name.
    virtual std::optional<DecodedFrame> next(Chroma chroma, const std::function<void(std::string)>& on_damage) = 0;
};

struct WriterOptions {
    std::filesystem::path path;
    std::string arguments;  ///< output options, as the ffmpeg program takes them
    VideoFormat format;
    const Reader* source = nullptr;  ///< whose sound, subtitles, rotation and tags are kept
    bool cuts_start = false;         ///< the first frame written is not the source's first
};

/// The file appears only when it is finished.
class Writer {
public:
    virtual ~Writer() = default;

    /// Of each sample. prepare() takes Rgba8 for 8, and Rgba16 for more.
    virtual int bits() const = 0;
    virtual bool keeps_alpha() const = 0;
    /// How the source's frames should be read.
    virtual Chroma chroma() const = 0;
    /// What of the source is not kept as it was.
    virtual const std::vector<std::string>& notes() const = 0;

    /// Converts a frame, on any thread, and gives the function that encodes it. Call those in order.
    virtual std::function<void()> prepare(Image pixels, Showing showing) = 0;
    /// With `cuts_end`, the sound stops with the last frame.
    virtual void finish(bool cuts_end) = 0;
};

/// What load_module gives.
struct Module {
    std::unique_ptr<Reader> (*read)(const std::filesystem::path& path);
    std::unique_ptr<Writer> (*write)(const WriterOptions& options);
};

}  // namespace gloam::video
