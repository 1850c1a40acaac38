#pragma once

#include "video/arguments.hpp"
#include "video/video.hpp"

namespace gloam::video {

/// Chooses and opens the encoder for frames of `format`, whose size is as stored. It keeps what it can of the `source`
/// frame's pixel format and tags, if there is one.
Codec open_video_encoder(const AVOutputFormat& container, const VideoFormat& format, const AVFrame* source,
                         AVRational aspect, Arguments& arguments);

/// Whether the container or the codec counts frames rather than time.
bool needs_constant_rate(const AVOutputFormat& container, const AVCodec& codec);

/// Whether frames go from one format to the other with the same chroma samples.
bool has_same_subsampling(int from, int to);

}  // namespace gloam::video
