#include "video/ffmpeg.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include "base/file.hpp"
#include "base/image.hpp"

namespace gloam::video {
namespace {

// FFmpeg has one log for the process, and its callback takes no context.
thread_local std::string first_error;

void keep_error(void* /*source*/, int level, const char* format, va_list arguments) {
    if (level > AV_LOG_ERROR || !first_error.empty()) return;
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    first_error = text.data();
    first_error.resize(std::min(first_error.size(), first_error.find('\n')));
    first_error.erase(first_error.find_last_not_of(". ") + 1);
}

}  // namespace

FramePointer make_frame() {
    return {allocated(av_frame_alloc()), Releasing<av_frame_free>()};
}

void capture_log() {
    av_log_set_callback(keep_error);
}

std::string logged_error() {
    return std::exchange(first_error, {});
}

std::string cause_of(int result) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(result, text.data(), text.size());
    const std::string logged = logged_error();
    return logged.empty() ? text.data() : logged;
}

int check(int result, std::string_view action) {
    if (result < 0) fail("{}: {}", action, cause_of(result));
    logged_error();
    return result;
}

std::string file_url(const std::filesystem::path& path) {
    return "file:" + std::filesystem::absolute(path).string();
}

Demuxer open_input(const std::filesystem::path& path) {
    require_file(path);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);  // a playlist may name other files, but no address
    av_dict_set(&options, "pattern_type", "none", 0);
    AVFormatContext* opened = nullptr;
    const int result = avformat_open_input(&opened, file_url(path).c_str(), nullptr, &options);
    av_dict_free(&options);
    check(result, "not an image that gloam reads, nor a video that FFmpeg reads");
    Demuxer file(opened);
    check(avformat_find_stream_info(file.get(), nullptr), "cannot read its streams");
    return file;
}

std::int64_t origin_of(const AVFormatContext& file, const AVStream& stream) {
    return file.start_time > 0 ? av_rescale_q(file.start_time, {1, AV_TIME_BASE}, stream.time_base) : 0;
}

Codec open_decoder(const AVStream& stream) {
    const std::string name = avcodec_get_name(stream.codecpar->codec_id);
    const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
    if (codec == nullptr) fail("this FFmpeg has no decoder for {}", name);
    Codec decoder(allocated(avcodec_alloc_context3(codec)));
    check(avcodec_parameters_to_context(decoder.get(), stream.codecpar), "cannot decode " + name);
    decoder->pkt_timebase = stream.time_base;
    decoder->thread_count = 0;
    decoder->max_pixels = std::int64_t{max_image_side} * max_image_side;
    check(avcodec_open2(decoder.get(), codec, nullptr), "cannot decode " + name);
    return decoder;
}

void encode(AVCodecContext& encoder, const AVFrame* frame, const std::function<void(AVPacket&)>& take) {
    check(avcodec_send_frame(&encoder, frame), "cannot encode");
    const Packet packet(allocated(av_packet_alloc()));
    while (true) {
        const int result = avcodec_receive_packet(&encoder, packet.get());
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
        check(result, "cannot encode");
        take(*packet);
    }
}

void write_packet(AVFormatContext& muxer, const AVStream& stream, AVPacket& packet, AVRational ticks) {
    av_packet_rescale_ts(&packet, ticks, stream.time_base);
    packet.stream_index = stream.index;
    packet.pos = -1;
    check(av_interleaved_write_frame(&muxer, &packet), "cannot write");
}

}  // namespace gloam::video
