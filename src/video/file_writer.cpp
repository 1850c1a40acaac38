#include "video/file_writer.hpp"

#include <algorithm>
#include <cstring>

#include "io/codecs/orientation.hpp"
#include "video/file_reader.hpp"
#include "video/video_encoder.hpp"

namespace gloam::video {
namespace {

AVFormatContext* open_muxer(const std::filesystem::path& path, const std::filesystem::path& temporary,
                            const std::string& name) {
    const std::string example = "video" + path.extension().string();
    const AVOutputFormat* container =
        av_guess_format(name.empty() ? nullptr : name.c_str(), name.empty() ? example.c_str() : nullptr, nullptr);
    if (container == nullptr && !name.empty())
        fail("--ffmpeg-args: FFmpeg has no format '{}'; see ffmpeg -muxers", name);
    // Those without a file of their own would open other files, or connections.
    if (container == nullptr || (container->flags & AVFMT_NOFILE) != 0)
        fail("cannot write this type of file; name a video such as .mp4, .mov or .mkv, or images such as out.%04d.png");
    AVFormatContext* muxer = nullptr;
    check(avformat_alloc_output_context2(&muxer, container, nullptr, file_url(temporary).c_str()), "cannot write");
    muxer->strict_std_compliance = FF_COMPLIANCE_EXPERIMENTAL;  // for FLAC in MP4
    return muxer;
}

bool keeps_rotation(const AVOutputFormat& container) {
    return std::ranges::contains(std::array<std::string_view, 3>{"mp4", "mov", "ipod"}, container.name);
}

/// The mastering display and light levels, which a file may have for its stream or in its frames.
void copy_hdr_metadata(const AVStream& stream, const AVFrame& frame, AVStream& to) {
    for (const auto& [in_frame, in_stream] :
         {std::pair(AV_FRAME_DATA_MASTERING_DISPLAY_METADATA, AV_PKT_DATA_MASTERING_DISPLAY_METADATA),
          std::pair(AV_FRAME_DATA_CONTENT_LIGHT_LEVEL, AV_PKT_DATA_CONTENT_LIGHT_LEVEL)}) {
        if (const AVFrameSideData* data = av_frame_get_side_data(&frame, in_frame)) {
            std::memcpy(allocated(av_stream_new_side_data(&to, in_stream, data->size)), data->data, data->size);
        } else {
            copy_side_data(stream, in_stream, to);
        }
    }
}

void copy_chapters(const AVFormatContext& from, AVFormatContext& to) {
    for (const AVChapter* chapter : std::span(from.chapters, from.nb_chapters)) {
        auto* copy = allocated(static_cast<AVChapter*>(av_memdup(chapter, sizeof *chapter)));
        copy->metadata = nullptr;
        av_dict_copy(&copy->metadata, chapter->metadata, 0);
        av_dynarray_add(static_cast<void*>(&to.chapters), reinterpret_cast<int*>(&to.nb_chapters), copy);
    }
}

}  // namespace

void FileWriter::close(AVFormatContext* muxer) {
    avio_closep(&muxer->pb);
    avformat_free_context(muxer);
}

FileWriter::FileWriter(WriterOptions options)
    : options_(std::move(options)),
      file_(options_.path),
      muxer_(nullptr, close),
      frame_format_(allocated(avcodec_parameters_alloc())) {
    Arguments arguments(options_.arguments);
    muxer_.reset(open_muxer(options_.path, file_.temporary(), arguments.take(0, "f")));
    if (const auto* reader = static_cast<const FileReader*>(options_.source)) {
        Demuxer source = open_input(reader->path());
        add_video_stream(source->streams[reader->stream_index()], &reader->first_frame(), arguments);
        av_dict_copy(&muxer_->metadata, source->metadata, 0);
        for (const char* stale : {"major_brand", "minor_version", "compatible_brands", "duration"})
            av_dict_set(&muxer_->metadata, stale, nullptr, 0);
        if (options_.cuts_start) av_dict_set(&stream_->metadata, "timecode", nullptr, 0);
        if (!options_.cuts_start) copy_chapters(*source, *muxer_);
        companions_.emplace(std::move(source), *muxer_, arguments, notes_);
    } else {
        add_video_stream(nullptr, nullptr, arguments);
        for (const char* moot : {"an", "sn"}) arguments.take(0, moot);
    }
    for (const std::string& entry : arguments.take_all(0, "metadata"))
        check(av_dict_parse_string(&muxer_->metadata, entry.c_str(), "=", "", 0), "--ffmpeg-args: -metadata " + entry);
    arguments.apply(0, muxer_.get());
    arguments.require_all_used(fmt::format("{} or {}", encoder_->codec->name, muxer_->oformat->name));

    av_opt_set(muxer_.get(), "protocol_whitelist", "file", 0);
    check(avio_open(&muxer_->pb, muxer_->url, AVIO_FLAG_WRITE), "cannot write");
    check(avformat_write_header(muxer_.get(), nullptr), "cannot write");
}

void FileWriter::add_video_stream(const AVStream* source_stream, const AVFrame* source_frame, Arguments& arguments) {
    stream_ = allocated(avformat_new_stream(muxer_.get(), nullptr));
    AVRational aspect{1, 1};
    bool is_turned = false;
    if (source_stream != nullptr) {
        copy_labels(*source_stream, *stream_);
        aspect = source_stream->sample_aspect_ratio.num > 0 ? source_stream->sample_aspect_ratio
                                                            : source_frame->sample_aspect_ratio;
        if (keeps_rotation(*muxer_->oformat)) {
            orientation_ = orientation_of(*source_stream);
            copy_side_data(*source_stream, AV_PKT_DATA_DISPLAYMATRIX, *stream_);
        }
        is_turned = orientation_ != orientation_of(*source_stream);
        if (is_turned && orientation_of(*source_stream) >= 5 && aspect.num > 0) aspect = av_inv_q(aspect);
        for (const auto type : {AV_PKT_DATA_SPHERICAL, AV_PKT_DATA_STEREO3D})
            copy_side_data(*source_stream, type, *stream_);
        if (encoding_of(*source_frame).transfer == options_.format.encoding.transfer)
            copy_hdr_metadata(*source_stream, *source_frame, *stream_);
    }

    std::string tag = arguments.take('v', "tag");
    VideoFormat stored = options_.format;
    stored.size = oriented(stored.size, orientation_);
    encoder_ = open_video_encoder(*muxer_->oformat, stored, source_frame, aspect, arguments);
    for (AVCodecParameters* parameters : {stream_->codecpar, frame_format_.get()})
        check(avcodec_parameters_from_context(parameters, encoder_.get()), "cannot write");
    // Apple's players take HEVC by no other name.
    if (tag.empty() && encoder_->codec_id == AV_CODEC_ID_HEVC && keeps_rotation(*muxer_->oformat)) tag = "hvc1";
    std::memcpy(&stream_->codecpar->codec_tag, tag.data(), std::min(tag.size(), sizeof(std::uint32_t)));
    stream_->time_base = encoder_->time_base;
    stream_->avg_frame_rate = encoder_->framerate;
    stream_->sample_aspect_ratio = encoder_->sample_aspect_ratio;
    if (source_frame == nullptr) return;
    if (has_same_subsampling(source_frame->format, encoder_->pix_fmt)) chroma_ = Chroma::Blocks;
    if (options_.format.has_alpha && !has_alpha(encoder_->pix_fmt) && describe(source_frame->format).nb_components == 4)
        notes_.push_back(fmt::format("{} has no alpha, so it is left out", describe(encoder_->pix_fmt).name));
}

bool FileWriter::keeps_alpha() const {
    return has_alpha(encoder_->pix_fmt);
}

int FileWriter::bits() const {
    return std::clamp(describe(frame_format_->format).comp[0].depth, 8, 16);
}

std::function<void()> FileWriter::prepare(Image pixels, Showing showing) {
    FramePointer frame = naming(options_.path, [&] {
        return frame_from(codecs::upright(std::move(pixels), inverse_orientation(orientation_)), *frame_format_,
                          chroma_);
    });
    return [this, frame = std::move(frame), showing] { naming(options_.path, [&] { write(*frame, showing); }); };
}

void FileWriter::write(AVFrame& frame, Showing showing) {
    const Ratio tick = options_.format.tick;
    if (!origin_) {
        origin_ = options_.cuts_start ? showing.start : 0;
        if (companions_ && options_.cuts_start) companions_->start_at(tick.times(showing.start));
    }
    const auto in_encoder_ticks = [&](std::int64_t ticks) {
        return av_rescale_q(ticks, {tick.numerator, tick.denominator}, encoder_->time_base);
    };
    frame.pts = last_stamp_ = std::max(in_encoder_ticks(showing.start - *origin_), last_stamp_ + 1);
    frame.quality = encoder_->global_quality;
    durations_[frame.pts] = std::max<std::int64_t>(in_encoder_ticks(showing.duration), 1);
    encode_frame(&frame);
    end_ = tick.times(showing.start + showing.duration);
    if (companions_) companions_->copy_until(tick.times(showing.start));
}

void FileWriter::encode_frame(const AVFrame* frame) {
    encode(*encoder_, frame, [&](AVPacket& packet) {
        if (const auto known = durations_.extract(packet.pts)) packet.duration = known.mapped();
        write_packet(*muxer_, *stream_, packet, encoder_->time_base);
    });
}

void FileWriter::finish(bool cuts_end) {
    naming(options_.path, [&] {
        encode_frame(nullptr);
        if (companions_) companions_->finish(cuts_end ? std::optional(end_) : std::nullopt);
        check(av_write_trailer(muxer_.get()), "cannot write");
        check(avio_closep(&muxer_->pb), "cannot write");
        file_.commit();
    });
}

}  // namespace gloam::video
