#pragma once

#include "base/camera.hpp"
#include "base/image.hpp"

namespace gloam::sample {

/// What a game hands to post-processing.
struct Frame {
    Image color;  ///< Rgba16f, scene-linear Rec.709; 1 is diffuse white
    Image depth;  ///< R32f, planar view-space metres at pixel centres; `camera.far` for sky
    Camera camera;
};

/// A courtyard at dusk, without ambient occlusion, fog or bloom. Uses every core, and always gives the same pixels.
Frame render_frame(Extent size);

}  // namespace gloam::sample
