#pragma once

extern "C" {
#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>
}

#include <optional>

#include "video/arguments.hpp"

namespace gloam::video {

/// Encodes a sound stream anew, where it cannot be copied or the user asks for that.
class SoundConverter {
public:
    SoundConverter(const AVStream& from, const AVCodec& codec, Arguments arguments, AVFormatContext& muxer,
                   AVStream& to);

    /// Null at the end.
    void convert(const AVPacket* packet);

private:
    /// Null gives what the resampler still holds.
    void queue(const AVFrame* frame);
    FramePointer output_frame() const;
    void encode_queue(bool to_the_end);

    AVFormatContext& muxer_;
    AVStream& stream_;
    Codec decoder_;
    Codec encoder_;
    Owned<SwrContext, swr_free> resampler_;
    Owned<AVAudioFifo, av_audio_fifo_free> samples_;
    std::optional<std::int64_t> next_sample_;
};

}  // namespace gloam::video
