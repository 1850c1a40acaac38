#include "video/companions.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gloam::video {
namespace {

bool can_hold(const AVOutputFormat& container, AVCodecID codec) {
    // FFmpeg has no list for transport streams, and one list for both QuickTime and MP4.
    const std::string_view name = container.name;
    const auto is_among = [&](std::initializer_list<AVCodecID> codecs) { return std::ranges::contains(codecs, codec); };
    if (name == "mpegts")
        return is_among({AV_CODEC_ID_AAC, AV_CODEC_ID_AC3, AV_CODEC_ID_EAC3, AV_CODEC_ID_MP2, AV_CODEC_ID_MP3});
    if (name == "mov" && is_among({AV_CODEC_ID_FLAC, AV_CODEC_ID_OPUS, AV_CODEC_ID_TRUEHD})) return false;
    return avformat_query_codec(&container, codec, FF_COMPLIANCE_NORMAL) > 0;
}

}  // namespace

void copy_labels(const AVStream& from, AVStream& to) {
    to.disposition = from.disposition;
    for (const char* key : {"language", "title", "timecode", "filename", "mimetype"}) {
        if (const AVDictionaryEntry* entry = av_dict_get(from.metadata, key, nullptr, 0))
            av_dict_set(&to.metadata, key, entry->value, 0);
    }
}

void copy_side_data(const AVStream& from, AVPacketSideDataType type, AVStream& to) {
    std::size_t size = 0;
    if (const std::uint8_t* data = av_stream_get_side_data(&from, type, &size))
        std::memcpy(allocated(av_stream_new_side_data(&to, type, size)), data, size);
}

Companions::Companions(Demuxer source, AVFormatContext& muxer, Arguments& arguments, std::vector<std::string>& notes)
    : source_(std::move(source)), muxer_(muxer), next_(allocated(av_packet_alloc())) {
    const AVOutputFormat& container = *muxer.oformat;
    const bool wants_sound = arguments.take(0, "an").empty();
    const bool wants_subtitles = arguments.take(0, "sn").empty();
    const std::string name = arguments.take('a', "c");
    for (AVStream* from : std::span(source_->streams, source_->nb_streams)) {
        from->discard = AVDISCARD_ALL;
        const AVCodecParameters& parameters = *from->codecpar;
        const bool is_sound = parameters.codec_type == AVMEDIA_TYPE_AUDIO;
        if (is_sound ? !wants_sound : !wants_subtitles || parameters.codec_type != AVMEDIA_TYPE_SUBTITLE) continue;

        const bool fits = can_hold(container, parameters.codec_id);
        const bool is_asked = is_sound && name != "copy" && (!name.empty() || arguments.has_any('a'));
        const AVCodec* codec = is_asked && !name.empty()         ? &encoder_named(name, AVMEDIA_TYPE_AUDIO)
                               : is_asked || (is_sound && !fits) ? avcodec_find_encoder(container.audio_codec)
                                                                 : nullptr;
        if (!fits && !is_asked) {
            notes.push_back(fmt::format("{} cannot hold the {} {}, which is {}", container.name,
                                        avcodec_get_name(parameters.codec_id), is_sound ? "sound" : "subtitle stream",
                                        codec != nullptr ? fmt::format("encoded with {}", codec->name) : "left out"));
        }
        if (!fits && codec == nullptr) continue;

        from->discard = AVDISCARD_DEFAULT;
        Track& track = tracks_[from->index];
        track.stream = allocated(avformat_new_stream(&muxer, nullptr));
        copy_labels(*from, *track.stream);
        if (codec != nullptr) {
            track.converter = std::make_unique<SoundConverter>(*from, *codec, arguments, muxer, *track.stream);
            continue;
        }
        check(avcodec_parameters_copy(track.stream->codecpar, &parameters), "cannot copy a stream");
        track.stream->codecpar->codec_tag = 0;
        track.stream->time_base = from->time_base;
    }
}

std::optional<double> Companions::next_time() {
    while (!has_next_) {
        av_packet_unref(next_.get());
        // The reader of the frames reports a file that ends early.
        if (tracks_.empty() || av_read_frame(source_.get(), next_.get()) < 0) return std::nullopt;
        has_next_ = tracks_.contains(next_->stream_index);
    }
    const AVStream& stream = *source_->streams[next_->stream_index];
    if (next_->pts == AV_NOPTS_VALUE) return start_.value_or(0);
    return static_cast<double>(next_->pts - origin_of(*source_, stream)) * av_q2d(stream.time_base);
}

void Companions::write_next(double seconds) {
    has_next_ = false;
    if (start_ && seconds < *start_) return;
    const AVStream& from = *source_->streams[next_->stream_index];
    const std::int64_t shift = origin_of(*source_, from) + std::llround(start_.value_or(0) / av_q2d(from.time_base));
    for (std::int64_t* stamp : {&next_->pts, &next_->dts}) {
        if (*stamp != AV_NOPTS_VALUE) *stamp -= shift;
    }
    const Track& track = tracks_.at(from.index);
    if (track.converter) return track.converter->convert(next_.get());
    write_packet(muxer_, *track.stream, *next_, from.time_base);
}

void Companions::copy_until(double seconds) {
    for (auto time = next_time(); time && *time < seconds; time = next_time()) write_next(*time);
}

void Companions::finish(std::optional<double> end) {
    constexpr double max_skew = 10;  // seconds between the streams of a file
    for (auto time = next_time(); time && (!end || *time < *end + max_skew); time = next_time()) {
        if (!end || *time < *end) write_next(*time);
        has_next_ = false;
    }
    for (const auto& [index, track] : tracks_) {
        if (track.converter) track.converter->convert(nullptr);
    }
}

}  // namespace gloam::video
