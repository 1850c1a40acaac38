#pragma once

#include "video/frames.hpp"

namespace gloam::video {

class FileReader : public Reader {
public:
    explicit FileReader(std::filesystem::path path);

    const VideoFormat& format() const override { return format_; }
    std::int64_t expected_frames() const override { return expected_frames_; }
    std::vector<double> frame_times() const override;
    std::optional<DecodedFrame> next(Chroma chroma, const std::function<void(std::string)>& on_damage) override;

    // These never change, so a writer may use them while frames are read.
    const std::filesystem::path& path() const { return path_; }
    int stream_index() const { return stream_->index; }
    const AVFrame& first_frame() const { return *first_frame_; }

private:
    FramePointer decode();
    /// Gives the decoder the stream's next packet, or the end.
    void feed();

    std::filesystem::path path_;
    Demuxer file_;
    AVStream* stream_;
    Codec decoder_;
    Packet packet_;
    std::vector<std::string> damage_;
    std::int64_t packets_ = 0;
    bool has_ended_ = false;
    FramePointer first_frame_;  ///< decoding it uses all the members above
    VideoFormat format_;
    int orientation_;
    std::int64_t expected_frames_ = 0;
    std::int64_t usual_duration_ = 1;
    std::optional<Showing> previous_;
};

}  // namespace gloam::video
