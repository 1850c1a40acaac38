#pragma once

#include "source.hpp"

namespace gloam::cli {

/// Where a batch's frames go.
class Sink {
public:
    virtual ~Sink() = default;

    /// The file that gets the frame with this number, from this input.
    virtual std::filesystem::path path_of(int number, const std::filesystem::path& input) const = 0;
    /// What the look must give. It is called for each frame in order, and what it throws is the look's failure.
    virtual ColorFormat format_for(const Item& item, const Picture& input) = 0;
    /// Whether the frame's file can hold alpha. It is called after format_for.
    virtual bool has_alpha(const Item& item) const = 0;
    /// Does, on any thread, what it can for this frame alone, and what it throws is this frame's failure. The function
    /// that it gives, if any, is called in order.
    virtual std::function<void()> prepare(const Item& item, Picture result) = 0;
    /// `cuts_end` says that the source goes on.
    virtual void finish(bool /*cuts_end*/) {}

    virtual video::Chroma chroma() const { return video::Chroma::Smooth; }
};

/// Into numbered files, into a folder under the inputs' names, or for a single frame into one file.
std::unique_ptr<Sink> image_sink(const ApplyOptions& options, bool is_folder);
/// `source` is null for a sequence, which plays at `rate`.
std::unique_ptr<Sink> video_sink(const ApplyOptions& options, const video::Reader* source, video::Ratio rate,
                                 bool cuts_start, Progress& progress);

/// Loads it, at first use.
const video::Module& video_module();

}  // namespace gloam::cli
