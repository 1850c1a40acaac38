#pragma once

#include <optional>
#include <string>

#include "io/numbered_name.hpp"
#include "video/video.hpp"

namespace gloam::cli {

/// Both ends count.
struct FrameRange {
    int first = 0;
    int last = max_frame_number;

    bool contains(int number) const { return number >= first && number <= last; }
    /// "frame 7 is" or "frames 7-9 are".
    std::string subject() const;
};

/// From "A-B" or "A"; nothing for empty text.
std::optional<FrameRange> parse_frames(const std::string& text);
/// From "24", "29.97" or "30000/1001".
video::Ratio parse_rate(const std::string& text);

}  // namespace gloam::cli
