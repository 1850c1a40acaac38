#pragma once

// Ownership and errors for FFmpeg's objects.

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "base/error.hpp"

namespace gloam::video {

template <auto Release>
struct Releasing {
    void operator()(auto* object) const {
        if constexpr (requires { Release(&object); }) {
            Release(&object);
        } else {
            Release(object);
        }
    }
};

template <class Object, auto Release>
using Owned = std::unique_ptr<Object, Releasing<Release>>;

using Demuxer = Owned<AVFormatContext, avformat_close_input>;
using Codec = Owned<AVCodecContext, avcodec_free_context>;
using Packet = Owned<AVPacket, av_packet_free>;
using FramePointer = std::shared_ptr<AVFrame>;

template <class Object>
Object* allocated(Object* object) {
    if (object == nullptr) throw std::bad_alloc();
    return object;
}

FramePointer make_frame();

/// Keeps FFmpeg from printing. Its errors, which say more than its codes do, are kept for logged_error().
void capture_log();
/// The first error that FFmpeg logged on this thread since the last call.
std::string logged_error();
std::string cause_of(int result);
/// Gives the result back, or if it is negative throws "`action`: cause".
int check(int result, std::string_view action);

/// Runs `action`, and puts the path before its errors.
auto naming(const std::filesystem::path& path, const auto& action) {
    try {
        return action();
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(path.string() + ": ")) throw;
        fail("{}: {}", path.string(), error.what());
    }
}

/// The name by which FFmpeg can take a path only for a local file.
std::string file_url(const std::filesystem::path& path);
Demuxer open_input(const std::filesystem::path& path);
/// Where gloam's clock starts, in the stream's ticks.
std::int64_t origin_of(const AVFormatContext& file, const AVStream& stream);
Codec open_decoder(const AVStream& stream);
/// Gives the encoder a frame, or null at the end, and each packet that results to `take`.
void encode(AVCodecContext& encoder, const AVFrame* frame, const std::function<void(AVPacket&)>& take);
/// Writes a packet whose times are in `ticks`.
void write_packet(AVFormatContext& muxer, const AVStream& stream, AVPacket& packet, AVRational ticks);

/// One of FFmpeg's lists, which end with a marker.
template <class Element>
std::span<const Element> list_until(const Element* list, std::type_identity_t<Element> end) {
    std::size_t count = 0;
    while (list != nullptr && list[count] != end) ++count;
    return {list, count};
}

}  // namespace gloam::video
