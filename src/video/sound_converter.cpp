#include "video/sound_converter.hpp"

#include <algorithm>
#include <utility>

namespace gloam::video {
namespace {

constexpr std::string_view action = "cannot convert the sound";

template <class Value>
Value supported(Value wanted, std::span<const Value> offered, Value otherwise) {
    if (offered.empty() || std::ranges::contains(offered, wanted)) return wanted;
    return std::ranges::contains(offered, otherwise) ? otherwise : offered.front();
}

}  // namespace

SoundConverter::SoundConverter(const AVStream& from, const AVCodec& codec, Arguments arguments, AVFormatContext& muxer,
                               AVStream& to)
    : muxer_(muxer),
      stream_(to),
      decoder_(open_decoder(from)),
      encoder_(allocated(avcodec_alloc_context3(&codec))),
      resampler_(allocated(swr_alloc())) {
    const std::string channels = arguments.take('a', "ac");
    std::int64_t count = decoder_->ch_layout.nb_channels;
    if (!channels.empty()) count = std::clamp<std::int64_t>(std::strtol(channels.c_str(), nullptr, 10), 0, 64);
    av_channel_layout_default(&encoder_->ch_layout, static_cast<int>(count));
    encoder_->sample_rate = supported(decoder_->sample_rate, list_until(codec.supported_samplerates, 0), 48000);
    encoder_->sample_fmt =
        supported(decoder_->sample_fmt, list_until(codec.sample_fmts, AV_SAMPLE_FMT_NONE), AV_SAMPLE_FMT_FLT);
    if ((muxer.oformat->flags & AVFMT_GLOBALHEADER) != 0) encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    configure(*encoder_, arguments, 'a');
    if (arguments.has_any('a')) fail("--ffmpeg-args: an option for the sound is not one of {}'s", codec.name);
    encoder_->time_base = {1, encoder_->sample_rate};
    check(avcodec_open2(encoder_.get(), &codec, nullptr), fmt::format("cannot start {}", codec.name));
    check(avcodec_parameters_from_context(to.codecpar, encoder_.get()), action);
    to.time_base = encoder_->time_base;
    samples_.reset(allocated(av_audio_fifo_alloc(encoder_->sample_fmt, encoder_->ch_layout.nb_channels, 1)));
}

FramePointer SoundConverter::output_frame() const {
    FramePointer frame = make_frame();
    frame->format = encoder_->sample_fmt;
    frame->sample_rate = encoder_->sample_rate;
    check(av_channel_layout_copy(&frame->ch_layout, &encoder_->ch_layout), action);
    return frame;
}

void SoundConverter::queue(const AVFrame* frame) {
    const FramePointer converted = output_frame();
    int result = swr_convert_frame(resampler_.get(), converted.get(), frame);
    if (result == AVERROR_INPUT_CHANGED) {
        swr_close(resampler_.get());
        result = swr_convert_frame(resampler_.get(), converted.get(), frame);
    }
    check(result, action);
    check(
        av_audio_fifo_write(samples_.get(), reinterpret_cast<void**>(converted->extended_data), converted->nb_samples),
        action);
}

void SoundConverter::encode_queue(bool to_the_end) {
    const auto write = [&](AVPacket& packet) { write_packet(muxer_, stream_, packet, encoder_->time_base); };
    const int frame_size = encoder_->frame_size > 0 ? encoder_->frame_size : 1024;
    while (av_audio_fifo_size(samples_.get()) >= (to_the_end ? 1 : frame_size)) {
        const FramePointer frame = output_frame();
        frame->nb_samples = std::min(frame_size, av_audio_fifo_size(samples_.get()));
        frame->pts = std::exchange(*next_sample_, *next_sample_ + frame->nb_samples);
        check(av_frame_get_buffer(frame.get(), 0), action);
        check(av_audio_fifo_read(samples_.get(), reinterpret_cast<void**>(frame->extended_data), frame->nb_samples),
              action);
        encode(*encoder_, frame.get(), write);
    }
    if (to_the_end) encode(*encoder_, nullptr, write);
}

void SoundConverter::convert(const AVPacket* packet) {
    check(avcodec_send_packet(decoder_.get(), packet), action);
    for (const FramePointer frame = make_frame(); avcodec_receive_frame(decoder_.get(), frame.get()) >= 0;) {
        const std::int64_t start = frame->pts != AV_NOPTS_VALUE ? frame->pts : 0;
        if (!next_sample_) next_sample_ = av_rescale_q(start, decoder_->pkt_timebase, encoder_->time_base);
        if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
        queue(frame.get());
    }
    if (packet == nullptr && next_sample_) queue(nullptr);
    encode_queue(packet == nullptr);
}

}  // namespace gloam::video
