#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "video/ffmpeg.hpp"

namespace gloam::video {

/// --ffmpeg-args: output options in the ffmpeg program's spelling. They only ever set options; nothing is run.
class Arguments {
public:
    explicit Arguments(std::string_view text);

    /// Streams are 'v' and 'a', or 0 for an option that names none. Options are known by FFmpeg's library names.
    bool has(char stream, std::string_view name) const;
    bool has_any(char stream) const;
    /// Removes an option, and gives its last value; empty if it is not there.
    std::string take(char stream, std::string_view name);
    std::vector<std::string> take_all(char stream, std::string_view name);

    /// Sets and removes the options for `stream` that this encoder or muxer has.
    void apply(char stream, void* object);
    /// Throws if an option is left.
    void require_all_used(std::string_view users) const;

private:
    struct Option {
        std::string typed;
        char stream = 0;
        std::string name;
        std::string value;

        /// An option that names no stream is for the video.
        bool is_for(char wanted) const { return stream == wanted || (stream == 0 && wanted == 'v'); }
    };

    std::vector<Option> options_;
};

/// Throws unless FFmpeg has this encoder, or an encoder for this codec.
const AVCodec& encoder_named(const std::string& name, AVMediaType type);
/// Applies the options for `stream`, -q among them.
void configure(AVCodecContext& encoder, Arguments& arguments, char stream);

}  // namespace gloam::video
