#pragma once

#include <string>
#include <vector>

#include "scene/segment.hpp"

namespace gloam::layer {

/// A depth image that a frame drew against.
struct DepthCandidate {
    std::string name;  ///< such as "1920x1080 D32 #2"; the same in each frame and each run
    Segment busiest;
    bool has_color = false;  ///< in any of its segments
    bool is_on_screen = false;
    bool is_copied = false;
    double score = 0;

    bool is_reversed() const { return busiest.reversed > 0; }
};

/// Picks the scene's depth image for one swapchain, from what its frames draw.
class DepthFinder {
public:
    /// Segments come from any thread, in the order of their submission.
    void add(const Segment& segment);

    /// The frame's candidates, the likeliest first. `screen` is the image that it presents.
    std::vector<DepthCandidate> end_frame(const TrackedImage& screen);

private:
    std::mutex mutex_;
    std::vector<DepthCandidate> candidates_;
    std::string last_best_;
};

}  // namespace gloam::layer
