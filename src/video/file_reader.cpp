#include "video/file_reader.hpp"

#include <algorithm>
#include <cmath>

#include "io/codecs/orientation.hpp"

namespace gloam::video {
namespace {

AVStream* video_stream(AVFormatContext& file) {
    const int index = av_find_best_stream(&file, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    if (index < 0) fail("it holds no video");
    for (AVStream* stream : std::span(file.streams, file.nb_streams)) {
        if (stream->index != index) stream->discard = AVDISCARD_ALL;
    }
    return file.streams[index];
}

Picture picture_from(const AVFrame& frame, const VideoFormat& format, int orientation, Chroma chroma) {
    Image stored = image_from(frame, oriented(format.size, orientation), chroma);
    if (stored.format() != format.pixels) stored = converted(stored, format.pixels);
    return {codecs::upright(std::move(stored), orientation), format.encoding, format.has_alpha};
}

}  // namespace

FileReader::FileReader(std::filesystem::path path)
    : path_(std::move(path)),
      file_(open_input(path_)),
      stream_(video_stream(*file_)),
      decoder_(open_decoder(*stream_)),
      packet_(allocated(av_packet_alloc())),
      first_frame_(decode()),
      orientation_(orientation_of(*stream_)) {
    if (!first_frame_) fail("no frame of it can be decoded{}", damage_.empty() ? "" : ": " + damage_.front());
    const AVFrame& frame = *first_frame_;
    AVRational rate = av_guess_frame_rate(file_.get(), stream_, nullptr);
    if (rate.num <= 0 || rate.den <= 0) rate = {25, 1};
    format_ = {.size = oriented({frame.width, frame.height}, orientation_),
               .pixels = pixels_for(frame.format),
               .encoding = encoding_of(frame),
               .has_alpha = has_alpha(frame.format),
               .tick = {stream_->time_base.num, stream_->time_base.den},
               .frame_rate = {rate.num, rate.den}};
    image_from(frame, {frame.width, frame.height}, Chroma::Blocks);  // what cannot be converted fails once, and now
    usual_duration_ = std::max<std::int64_t>(av_rescale_q(1, av_inv_q(rate), stream_->time_base), 1);
    const double seconds = std::max(static_cast<double>(file_->duration) / AV_TIME_BASE, 0.0);
    expected_frames_ = stream_->nb_frames > 0 ? stream_->nb_frames : std::llround(seconds * av_q2d(rate));
}

std::vector<double> FileReader::frame_times() const {
    const Demuxer file = naming(path_, [&] { return open_input(path_); });
    const AVStream& stream = *video_stream(*file);
    const Packet packet(allocated(av_packet_alloc()));
    std::vector<double> times;
    for (; av_read_frame(file.get(), packet.get()) >= 0; av_packet_unref(packet.get())) {
        if (packet->stream_index != stream.index || (packet->flags & AV_PKT_FLAG_DISCARD) != 0) continue;
        const std::int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
        times.push_back(format_.tick.times(stamp != AV_NOPTS_VALUE ? stamp - origin_of(*file, stream)
                                                                   : std::ssize(times) * usual_duration_));
    }
    logged_error();
    std::ranges::sort(times);
    return times;
}

void FileReader::feed() {
    logged_error();
    int result = 0;
    do {
        av_packet_unref(packet_.get());
        result = av_read_frame(file_.get(), packet_.get());
    } while (result >= 0 && packet_->stream_index != stream_->index);

    if (result < 0) {
        // Some demuxers only log that a file is cut short, and some only fall short of their own index.
        const std::string logged = logged_error();
        const bool is_short = packets_ < avformat_index_get_entries_count(stream_);
        if (result != AVERROR_EOF || !logged.empty() || is_short)
            damage_.push_back("the file ends early: " + (logged.empty() ? cause_of(result) : logged));
        has_ended_ = true;
    }
    ++packets_;
    if (result >= 0 && (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0) damage_.emplace_back("its data is incomplete");
    result = avcodec_send_packet(decoder_.get(), has_ended_ ? nullptr : packet_.get());
    if (result < 0) damage_.push_back("cannot decode: " + cause_of(result));
}

FramePointer FileReader::decode() {
    constexpr int max_errors_at_end = 64;  // a decoder that is being emptied may never stop failing
    FramePointer frame = make_frame();
    for (int errors = 0; errors < max_errors_at_end;) {
        const int result = avcodec_receive_frame(decoder_.get(), frame.get());
        if (result >= 0) {
            if (frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0)
                damage_.emplace_back("it is damaged, and the decoder filled it in");
            return frame;
        }
        if (result == AVERROR_EOF) break;
        if (result != AVERROR(EAGAIN)) damage_.push_back("cannot decode: " + cause_of(result));
        if (has_ended_) {
            ++errors;
        } else {
            feed();
        }
    }
    return nullptr;
}

std::optional<DecodedFrame> FileReader::next(Chroma chroma, const std::function<void(std::string)>& on_damage) {
    FramePointer frame = previous_ ? decode() : first_frame_;
    if (!damage_.empty()) on_damage(damage_.front());
    damage_.clear();
    if (!frame) return std::nullopt;

    Showing showing{.duration = frame->pkt_duration > 0 ? frame->pkt_duration : usual_duration_};
    const bool is_stamped = frame->best_effort_timestamp != AV_NOPTS_VALUE;
    if (is_stamped) showing.start = frame->best_effort_timestamp - origin_of(*file_, *stream_);
    if (previous_ && (!is_stamped || showing.start <= previous_->start))
        showing.start = previous_->start + previous_->duration;
    previous_ = showing;
    return DecodedFrame{showing, [frame = std::move(frame), chroma, this] {
                            return naming(path_, [&] { return picture_from(*frame, format_, orientation_, chroma); });
                        }};
}

}  // namespace gloam::video
