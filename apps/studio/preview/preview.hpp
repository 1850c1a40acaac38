#pragma once

#include "grading/inspection.hpp"
#include "preview/shot.hpp"

namespace gloam::studio {

struct PreviewRequest {
    Shot shot;
    Extent size;  ///< of a scene's picture
    int files_version = 0;
    bool wants_before = false;
    std::optional<Probe> probe;
    std::shared_ptr<const Frame> reference;
    float reference_white = 0;  ///< cd/m^2
};

/// What the viewport shows.
struct Preview {
    Image picture;  ///< a draft is smaller than was asked for
    std::optional<Image> before;
    std::optional<Image> reference;
    SignalPicture signal;  ///< for the scopes
    std::optional<Inspection> inspection;
    std::shared_ptr<const Plan> plan;
    std::vector<double> look_times;                           ///< milliseconds of each pass
    std::vector<std::pair<std::string, double>> scene_times;  ///< of one sample
    float ev100 = 0;                                          ///< of a scene
    std::string problem;  ///< why this is the last scene or look that worked, and not the one that was asked for
};

}  // namespace gloam::studio
