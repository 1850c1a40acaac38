#pragma once

#include <map>

#include "video/sound_converter.hpp"

namespace gloam::video {

/// Carries a source's sound and subtitles into the output. It reads the file by itself, so that nothing has to queue
/// up while frames are on their way through the look.
class Companions {
public:
    /// Adds their streams to the muxer.
    Companions(Demuxer source, AVFormatContext& muxer, Arguments& arguments, std::vector<std::string>& notes);

    /// Leaves out what is before this time, which becomes 0. Times are the source's, in seconds.
    void start_at(double seconds) { start_ = seconds; }
    void copy_until(double seconds);
    /// Copies the rest, or what is before `end`.
    void finish(std::optional<double> end);

private:
    struct Track {
        AVStream* stream = nullptr;
        std::unique_ptr<SoundConverter> converter;
    };

    /// The time of the packet that is next, which is read if need be. Nothing at the end.
    std::optional<double> next_time();
    void write_next(double seconds);

    Demuxer source_;
    AVFormatContext& muxer_;
    std::map<int, Track> tracks_;  ///< by the source's stream
    Packet next_;
    bool has_next_ = false;
    std::optional<double> start_;
};

/// Copies the stream's name, language and role.
void copy_labels(const AVStream& from, AVStream& to);
void copy_side_data(const AVStream& from, AVPacketSideDataType type, AVStream& to);

}  // namespace gloam::video
