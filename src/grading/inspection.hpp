#pragma once

#include "grading/scopes.hpp"
#include "graph/probe.hpp"

namespace gloam {
namespace gpu {
class Pipeline;
}

/// The pixels around a point, as the inspector shows them. Beyond the frame's edge they repeat the edge.
struct Inspection {
    struct Exposure {
        std::string label;
        float ev100 = 0;
    };

    std::array<glm::vec3, probe_side * probe_side> light{};  ///< linear Rec.709, row after row; 1 is white
    float white_luminance = 0;                               ///< cd/m^2: in the scene, or if tone mapped on the display
    bool is_tone_mapped = false;
    std::vector<Exposure> exposures;  ///< what each auto_exposure chose
    SignalPicture signal;             ///< samples of the whole frame, for the scopes

    static constexpr int center = probe_side * probe_side / 2;

    /// In cd/m^2.
    float luminance(int index) const;
    /// The `ev100` of `exposure` that would show this pixel as middle grey; minus infinity for black.
    float ev100(int index) const;
};

/// Of an image as it is stored, with any NaN. It has no samples for the scopes.
Inspection inspect_image(const Image& image, const Encoding& encoding, glm::ivec2 at);

/// Of the frame that finished last, if there is one and the pipeline's graph was built with a Probe.
std::optional<Inspection> read_inspection(const gpu::Pipeline& pipeline);

}  // namespace gloam
