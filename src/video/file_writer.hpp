#pragma once

#include "base/pending_file.hpp"
#include "video/companions.hpp"
#include "video/video.hpp"

namespace gloam::video {

class FileWriter : public Writer {
public:
    explicit FileWriter(WriterOptions options);

    int bits() const override;
    bool keeps_alpha() const override;
    Chroma chroma() const override { return chroma_; }
    const std::vector<std::string>& notes() const override { return notes_; }
    std::function<void()> prepare(Image pixels, Showing showing) override;
    void finish(bool cuts_end) override;

private:
    static void close(AVFormatContext* muxer);
    void add_video_stream(const AVStream* source_stream, const AVFrame* source_frame, Arguments& arguments);
    void write(AVFrame& frame, Showing showing);
    void encode_frame(const AVFrame* frame);

    WriterOptions options_;
    PendingFile file_;
    std::unique_ptr<AVFormatContext, void (*)(AVFormatContext*)> muxer_;
    Codec encoder_;
    Owned<AVCodecParameters, avcodec_parameters_free> frame_format_;  ///< the encoder's, for other threads
    AVStream* stream_ = nullptr;
    std::optional<Companions> companions_;
    std::vector<std::string> notes_;
    Chroma chroma_ = Chroma::Smooth;
    int orientation_ = 1;  ///< of the stored frames

    std::optional<std::int64_t> origin_;              ///< in the source's ticks
    std::int64_t last_stamp_ = INT64_MIN;             ///< in the encoder's
    std::map<std::int64_t, std::int64_t> durations_;  ///< of the frames that the encoder still holds
    double end_ = 0;                                  ///< seconds
};

}  // namespace gloam::video
