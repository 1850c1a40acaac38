#include "video/video_encoder.hpp"

extern "C" {
#include <libswscale/swscale.h>
}

#include <algorithm>

#include "video/frames.hpp"

namespace gloam::video {
namespace {

bool is_hdr(const Encoding& encoding) {
    return encoding.transfer != Transfer::Srgb;
}

const AVCodec& default_encoder(const AVOutputFormat& container, bool is_deep) {
    // Few players decode H.264 of more than 8 bits.
    for (const char* name : {is_deep ? "libx265" : "libx264", "libx264"}) {
        const AVCodec* codec = avcodec_find_encoder_by_name(name);
        if (codec == nullptr) continue;
        if (avformat_query_codec(&container, codec->id, FF_COMPLIANCE_NORMAL) > 0 ||
            std::string_view(container.name) == "mpegts") {
            return *codec;
        }
    }
    const AVCodec* codec = avcodec_find_encoder(container.video_codec);
    if (codec == nullptr) fail("the {} format holds no video that this FFmpeg can encode", container.name);
    return *codec;
}

/// FFmpeg's own defaults lose too much for a picture that was just graded.
void set_default_quality(AVCodecContext& encoder) {
    if (av_opt_set(&encoder, "crf", "18", AV_OPT_SEARCH_CHILDREN) >= 0) return;
    encoder.flags |= AV_CODEC_FLAG_QSCALE;
    encoder.global_quality = 2 * FF_QP2LAMBDA;
}

/// The pixel format that loses nothing, or with `for_players` the nearest one that plays everywhere.
AVPixelFormat ideal_format(const VideoFormat& format, const AVFrame* source, bool for_players) {
    const bool is_even = format.size.width % 2 == 0 && format.size.height % 2 == 0;
    if (source != nullptr) {
        const bool has_bits = !is_hdr(format.encoding) || pixels_for(source->format) != PixelFormat::Rgba8;
        const bool becomes_sdr = is_hdr(encoding_of(*source)) && !is_hdr(format.encoding);
        const bool plays = is_ycbcr(source->format) && is_even && !becomes_sdr;
        if (has_bits && (plays || !for_players)) return AVPixelFormat(source->format);
    }
    if (for_players && is_hdr(format.encoding)) return is_even ? AV_PIX_FMT_YUV420P10 : AV_PIX_FMT_YUV444P10;
    if (for_players) return is_even ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUV444P;
    if (format.pixels == PixelFormat::Rgba8 && !is_hdr(format.encoding))
        return format.has_alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    return format.has_alpha ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGB48;
}

AVPixelFormat choose_format(const AVCodec& codec, AVPixelFormat ideal, const std::string& wanted) {
    const auto offered = list_until(codec.pix_fmts, AV_PIX_FMT_NONE);
    if (!wanted.empty()) {
        const AVPixelFormat format = av_get_pix_fmt(wanted.c_str());
        if (format == AV_PIX_FMT_NONE || (!offered.empty() && !std::ranges::contains(offered, format)))
            fail("--ffmpeg-args: {0} takes no -pix_fmt {1}; see ffmpeg -h encoder={0}", codec.name, wanted);
        return format;
    }
    // A look may add colour to a grey or paletted video.
    if (describe(ideal).nb_components < 3)
        ideal = pixels_for(ideal) == PixelFormat::Rgba8 ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_RGB48;
    std::vector<AVPixelFormat> usable;
    std::ranges::copy_if(offered, std::back_inserter(usable), sws_isSupportedOutput);
    if (usable.empty()) return ideal;
    usable.push_back(AV_PIX_FMT_NONE);
    return avcodec_find_best_pix_fmt_of_list(usable.data(), ideal, has_alpha(ideal), nullptr);
}

void set_tags(AVCodecContext& encoder, const VideoFormat& format, const AVFrame* source) {
    tag(encoder, format.encoding);
    encoder.color_range = is_full_range(encoder.pix_fmt, AVCOL_RANGE_UNSPECIFIED) ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    if (is_ycbcr(encoder.pix_fmt)) encoder.chroma_sample_location = AVCHROMA_LOC_LEFT;
    if (!is_ycbcr(encoder.pix_fmt))
        encoder.colorspace = describe(encoder.pix_fmt).nb_components < 3 ? AVCOL_SPC_UNSPECIFIED : AVCOL_SPC_RGB;
    if (source == nullptr) return;

    const Encoding stored = encoding_of(*source);
    const bool is_same_signal =
        stored.transfer == format.encoding.transfer && stored.primaries == format.encoding.primaries;
    if (is_same_signal) {
        encoder.color_primaries = source->color_primaries;
        encoder.color_trc = source->color_trc;
    }
    if (!is_ycbcr(source->format) || !is_ycbcr(encoder.pix_fmt)) return;
    if (is_same_signal && source->colorspace != AVCOL_SPC_RGB) encoder.colorspace = source->colorspace;
    if (encoder.color_range != AVCOL_RANGE_JPEG) encoder.color_range = source->color_range;
    if (has_same_subsampling(source->format, encoder.pix_fmt)) encoder.chroma_sample_location = source->chroma_location;
}

}  // namespace

bool needs_constant_rate(const AVOutputFormat& container, const AVCodec& codec) {
    constexpr std::array<std::string_view, 4> counting = {"avi", "mxf", "yuv4mpegpipe", "dv"};
    return codec.supported_framerates != nullptr || (container.flags & AVFMT_NOTIMESTAMPS) != 0 ||
           std::ranges::contains(counting, container.name);
}

bool has_same_subsampling(int from, int to) {
    return is_ycbcr(from) && is_ycbcr(to) && describe(from).log2_chroma_w == describe(to).log2_chroma_w &&
           describe(from).log2_chroma_h == describe(to).log2_chroma_h;
}

Codec open_video_encoder(const AVOutputFormat& container, const VideoFormat& format, const AVFrame* source,
                         AVRational aspect, Arguments& arguments) {
    const std::string name = arguments.take('v', "c");
    const std::string wanted_format = arguments.take('v', "pix_fmt");
    const AVPixelFormat ideal = ideal_format(format, source, name.empty());
    const AVPixelFormat typed = av_get_pix_fmt(wanted_format.c_str());
    const AVCodec& codec =
        name.empty()
            ? default_encoder(container, pixels_for(typed != AV_PIX_FMT_NONE ? typed : ideal) != PixelFormat::Rgba8)
            : encoder_named(name, AVMEDIA_TYPE_VIDEO);

    Codec encoder(allocated(avcodec_alloc_context3(&codec)));
    encoder->width = format.size.width;
    encoder->height = format.size.height;
    encoder->pix_fmt = choose_format(codec, ideal, wanted_format);
    encoder->sample_aspect_ratio = aspect;
    encoder->framerate = {format.frame_rate.numerator, format.frame_rate.denominator};
    encoder->time_base = {format.tick.numerator, format.tick.denominator};
    if (needs_constant_rate(container, codec)) encoder->time_base = av_inv_q(encoder->framerate);
    if (codec.id == AV_CODEC_ID_MPEG4 && encoder->time_base.den > UINT16_MAX) encoder->time_base = {1, 60000};
    encoder->thread_count = 0;
    if ((container.flags & AVFMT_GLOBALHEADER) != 0) encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    set_tags(*encoder, format, source);
    av_opt_set(encoder.get(), "x265-params", "log-level=error", AV_OPT_SEARCH_CHILDREN);  // it prints by itself
    const auto sets_quality = [&](const char* option) { return arguments.has('v', option); };
    if (name.empty() && std::ranges::none_of(std::array{"b", "crf", "q", "qp"}, sets_quality))
        set_default_quality(*encoder);
    configure(*encoder, arguments, 'v');
    check(avcodec_open2(encoder.get(), &codec, nullptr), fmt::format("cannot start {}", codec.name));
    return encoder;
}

}  // namespace gloam::video
