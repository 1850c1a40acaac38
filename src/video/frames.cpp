#include "video/frames.hpp"

extern "C" {
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <cstring>

#include "video/ycbcr.hpp"

namespace gloam::video {
namespace {

bool is_planar_ycbcr(int format) {
    const AVPixFmtDescriptor& layout = describe(format);
    return is_ycbcr(format) && (layout.flags & AV_PIX_FMT_FLAG_BE) == 0 && layout.comp[0].shift == 0 &&
           layout.comp[0].depth <= 16 && av_pix_fmt_count_planes(AVPixelFormat(format)) == layout.nb_components;
}

/// The planar format that holds what a packed or semi-planar one does.
AVPixelFormat planar_for(int format) {
    std::vector<AVPixelFormat> planar;
    for (const AVPixFmtDescriptor* layout = nullptr; (layout = av_pix_fmt_desc_next(layout)) != nullptr;) {
        const AVPixelFormat candidate = av_pix_fmt_desc_get_id(layout);
        if (is_planar_ycbcr(candidate) && !is_full_range(candidate, AVCOL_RANGE_UNSPECIFIED))
            planar.push_back(candidate);
    }
    planar.push_back(AV_PIX_FMT_NONE);
    return avcodec_find_best_pix_fmt_of_list(planar.data(), AVPixelFormat(format), has_alpha(format), nullptr);
}

std::pair<float, float> luma_weights(AVColorSpace matrix) {
    switch (matrix) {
        case AVCOL_SPC_BT709: return {0.2126f, 0.0722f};
        case AVCOL_SPC_FCC: return {0.30f, 0.11f};
        case AVCOL_SPC_BT470BG:
        case AVCOL_SPC_SMPTE170M: return {0.299f, 0.114f};
        case AVCOL_SPC_SMPTE240M: return {0.212f, 0.087f};
        case AVCOL_SPC_BT2020_NCL: return {0.2627f, 0.0593f};
        default: fail("gloam does not convert the colour matrix {}", av_color_space_name(matrix));
    }
}

YCbCrPlanes planes_of(const AVFrame& frame) {
    const AVPixFmtDescriptor& layout = describe(frame.format);
    YCbCrPlanes planes{.size = {frame.width, frame.height},
                       .bits = layout.comp[0].depth,
                       .chroma_shift = {layout.log2_chroma_w, layout.log2_chroma_h},
                       .is_full_range = is_full_range(frame.format, frame.color_range)};
    std::tie(planes.red_weight, planes.blue_weight) = luma_weights(matrix_of(frame.colorspace, planes.size));
    std::copy_n(frame.data, layout.nb_components, planes.data.begin());
    std::copy_n(frame.linesize, layout.nb_components, planes.strides.begin());
    return planes;
}

glm::vec2 siting_of(AVChromaLocation location) {
    int x = 0;
    int y = 128;
    avcodec_enum_to_chroma_pos(&x, &y, location);
    return glm::vec2(x, y) / 256.0f;
}

FramePointer frame_like(const AVFrame& model, int format, Extent size) {
    FramePointer frame = make_frame();
    check(av_frame_copy_props(frame.get(), &model), "cannot convert a frame");
    frame->format = format;
    frame->width = size.width;
    frame->height = size.height;
    check(av_frame_get_buffer(frame.get(), 0), "cannot convert a frame");
    return frame;
}

/// Changes the layout or the size, but neither range nor matrix; grey alone may go to or from RGB.
FramePointer repacked(const AVFrame& from, int format, Extent size) {
    const Owned<SwsContext, sws_freeContext> scaler(sws_alloc_context());
    const auto range = [&](int of) {
        return (describe(of).flags & AV_PIX_FMT_FLAG_RGB) == 0 && is_full_range(of, from.color_range);
    };
    const std::initializer_list<std::pair<const char*, int>> options = {
        {"srcw", from.width},
        {"srch", from.height},
        {"src_format", from.format},
        {"src_range", range(from.format)},
        {"dstw", size.width},
        {"dsth", size.height},
        {"dst_format", format},
        {"dst_range", range(format)},
        {"sws_flags", SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP}};
    for (const auto& [name, value] : options) av_opt_set_int(allocated(scaler.get()), name, value, 0);
    const std::string action =
        fmt::format("cannot convert {} to {}", describe(from.format).name, describe(format).name);
    check(sws_init_context(scaler.get(), nullptr, nullptr), action);
    FramePointer to = frame_like(from, format, size);
    check(sws_scale(scaler.get(), from.data, from.linesize, 0, from.height, to->data, to->linesize), action);
    return to;
}

AVPixelFormat rgba_for(PixelFormat pixels) {
    return pixels == PixelFormat::Rgba8 ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGBA64;
}

}  // namespace

const AVPixFmtDescriptor& describe(int format) {
    const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(AVPixelFormat(format));
    if (layout == nullptr) fail("a frame has no pixel format");
    return *layout;
}

bool is_ycbcr(int format) {
    return describe(format).nb_components >= 3 && (describe(format).flags & AV_PIX_FMT_FLAG_RGB) == 0 &&
           !std::string_view(describe(format).name).starts_with("xyz");
}

bool has_alpha(int format) {
    return (describe(format).flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
}

PixelFormat pixels_for(int format) {
    return describe(format).comp[0].depth > 8 ? PixelFormat::Rgba16 : PixelFormat::Rgba8;
}

bool is_full_range(int format, AVColorRange range) {
    if (std::string_view(describe(format).name).starts_with("yuvj")) return true;
    return range == AVCOL_RANGE_UNSPECIFIED ? !is_ycbcr(format) : range == AVCOL_RANGE_JPEG;
}

AVColorSpace matrix_of(AVColorSpace tag, Extent size) {
    if (tag != AVCOL_SPC_UNSPECIFIED && tag != AVCOL_SPC_RESERVED && tag != AVCOL_SPC_RGB) return tag;
    return size.width >= 1280 || size.height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

Encoding encoding_of(const AVFrame& frame) {
    // Camera curves such as BT.709's are meant to be shown as they are, so to a look they are sRGB.
    Encoding encoding = frame.color_trc == AVCOL_TRC_SMPTE2084      ? Encoding::hdr10()
                        : frame.color_trc == AVCOL_TRC_ARIB_STD_B67 ? Encoding::hlg()
                        : frame.color_trc == AVCOL_TRC_LINEAR       ? Encoding::scene_linear()
                                                                    : Encoding::sdr();
    if (frame.color_primaries != AVCOL_PRI_UNSPECIFIED)
        encoding.primaries = frame.color_primaries == AVCOL_PRI_BT2020 ? Primaries::Rec2020 : Primaries::Rec709;
    return encoding;
}

void tag(AVCodecContext& encoder, const Encoding& encoding) {
    const bool is_wide = encoding.primaries == Primaries::Rec2020;
    encoder.color_primaries = is_wide ? AVCOL_PRI_BT2020 : AVCOL_PRI_BT709;
    encoder.colorspace = is_wide ? AVCOL_SPC_BT2020_NCL : AVCOL_SPC_BT709;
    switch (encoding.transfer) {
        case Transfer::Srgb: encoder.color_trc = AVCOL_TRC_BT709; break;
        case Transfer::Pq: encoder.color_trc = AVCOL_TRC_SMPTE2084; break;
        case Transfer::Hlg: encoder.color_trc = AVCOL_TRC_ARIB_STD_B67; break;
        case Transfer::Linear: encoder.color_trc = AVCOL_TRC_LINEAR; break;
        case Transfer::ScRgb: fail("a video cannot hold scRGB; choose HDR10 or HLG");
        default: encoder.color_trc = AVCOL_TRC_UNSPECIFIED;
    }
}

int orientation_of(const AVStream& stream) {
    const auto* matrix =
        reinterpret_cast<const std::int32_t*>(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
    if (matrix == nullptr) return 1;
    // A stored pixel (p, q) is shown at (a p + c q, b p + d q).
    const auto [a, b, c, d] = std::array<std::int64_t, 4>{matrix[0], matrix[1], matrix[3], matrix[4]};
    if (std::abs(b) > std::abs(a)) return b > 0 ? (c > 0 ? 5 : 6) : (c > 0 ? 8 : 7);
    return a >= 0 ? (d >= 0 ? 1 : 4) : (d >= 0 ? 2 : 3);
}

int inverse_orientation(int orientation) {
    return orientation == 6 ? 8 : orientation == 8 ? 6 : orientation;
}

Extent oriented(Extent size, int orientation) {
    return orientation >= 5 ? Extent{size.height, size.width} : size;
}

Image image_from(const AVFrame& frame, Extent size, Chroma chroma) {
    if (is_planar_ycbcr(frame.format) && Extent{frame.width, frame.height} == size)
        return to_rgb(planes_of(frame), chroma, siting_of(frame.chroma_location));
    if (is_ycbcr(frame.format)) {
        const int planar = is_planar_ycbcr(frame.format) ? frame.format : planar_for(frame.format);
        return image_from(*repacked(frame, planar, size), size, chroma);
    }
    Image image(size, pixels_for(frame.format));
    const FramePointer rgba = repacked(frame, rgba_for(image.format()), size);
    for (int y = 0; y < size.height; ++y)
        std::memcpy(image.row(y).data(), rgba->data[0] + y * std::ptrdiff_t{rgba->linesize[0]}, image.row_bytes());
    return image;
}

FramePointer frame_from(const Image& image, const AVCodecParameters& encoder, Chroma chroma) {
    const FramePointer tags = make_frame();
    tags->color_range = encoder.color_range;
    tags->colorspace = encoder.color_space;
    tags->color_primaries = encoder.color_primaries;
    tags->color_trc = encoder.color_trc;
    tags->chroma_location = encoder.chroma_location;
    tags->sample_aspect_ratio = encoder.sample_aspect_ratio;

    const int format = is_planar_ycbcr(encoder.format) ? encoder.format
                       : is_ycbcr(encoder.format)      ? planar_for(encoder.format)
                                                       : rgba_for(image.format());
    const FramePointer frame = frame_like(*tags, format, image.size());
    if (is_ycbcr(format)) from_rgb(image, planes_of(*frame), chroma);
    for (int y = 0; !is_ycbcr(format) && y < frame->height; ++y)
        std::memcpy(frame->data[0] + y * std::ptrdiff_t{frame->linesize[0]}, image.row(y).data(), image.row_bytes());
    return format == encoder.format ? frame : repacked(*frame, encoder.format, image.size());
}

}  // namespace gloam::video
