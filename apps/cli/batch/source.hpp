#pragma once

#include "../apply.hpp"
#include "numbering.hpp"
#include "progress.hpp"

namespace gloam::cli {

/// One frame of a batch, not yet read.
struct Item {
    int number = 0;
    FrameOptions files;  ///< with this frame's own names and time
    video::Showing showing;
    std::function<Picture()> decoded;  ///< of a video
};

struct Moment {
    int number = 0;
    double time = 0;
};

/// Where a batch's frames come from, in order.
class Source {
public:
    virtual ~Source() = default;

    /// Those outside the range come too. What is missing within it is reported.
    virtual std::optional<Item> next() = 0;
    /// Every frame. Empty for stills, which are independent of one another.
    virtual std::vector<Moment> timeline() const = 0;
    virtual bool holds_stills() const { return false; }
};

/// What every source is made from.
struct SourceOptions {
    const FrameOptions& files;
    std::optional<FrameRange> range;
    Progress& progress;
};

std::unique_ptr<Source> folder_source(const SourceOptions& options);
std::unique_ptr<Source> sequence_source(const SourceOptions& options, NumberedName names, video::Ratio rate);
std::unique_ptr<Source> video_source(const SourceOptions& options, video::Reader& reader, video::Chroma chroma);

}  // namespace gloam::cli
