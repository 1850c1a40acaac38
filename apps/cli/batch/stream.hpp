#pragma once

#include "sink.hpp"

namespace gloam::cli {

struct Batch {
    const ApplyOptions& options;
    const Look& look;
    FrameRange range;
    Source& source;
    Sink& sink;
    Progress& progress;
};

/// Runs the frames through the look. Reading, the device and writing overlap, a few frames apart. A frame that fails is
/// reported to the progress; what would fail for every frame is thrown, and so is a request to stop.
void stream(const Batch& batch, Session& session, const std::function<bool()>& is_interrupted);

}  // namespace gloam::cli
