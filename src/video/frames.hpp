#pragma once

// Between FFmpeg's frames and gloam's images.

#include "video/ffmpeg.hpp"
#include "video/video.hpp"

namespace gloam::video {

const AVPixFmtDescriptor& describe(int format);
bool is_ycbcr(int format);
bool has_alpha(int format);
/// The one of Rgba8 and Rgba16 that holds the format's samples.
PixelFormat pixels_for(int format);
/// As tagged, or else as the pixel format implies.
bool is_full_range(int format, AVColorRange range);
/// As tagged, or else as players guess from the size.
AVColorSpace matrix_of(AVColorSpace tag, Extent size);

Encoding encoding_of(const AVFrame& frame);
void tag(AVCodecContext& encoder, const Encoding& encoding);

/// The Exif orientation that the stream's display matrix stands for.
int orientation_of(const AVStream& stream);
int inverse_orientation(int orientation);
Extent oriented(Extent size, int orientation);

/// The frame's R'G'B', scaled if it does not have this size.
Image image_from(const AVFrame& frame, Extent size, Chroma chroma);
/// A frame in the encoder's format, range and matrix.
FramePointer frame_from(const Image& image, const AVCodecParameters& encoder, Chroma chroma);

}  // namespace gloam::video
