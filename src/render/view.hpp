#pragma once

#include "base/camera.hpp"
#include "scene/model.hpp"

namespace gloam {

/// Ways to take one cause out of a picture, or to show it alone.
enum class Shading {
    Full,
    IndirectOnly,  ///< a bake's bounced light, or without a bake the sky's light
    Unlit,         ///< base colours, with no lighting
    ColorWarning,  ///< the same, striped where darker (blue) or brighter (red) than real materials are
};

struct View {
    SceneCamera camera;
    float ev100 = 0;  ///< unlit materials are drawn so that they keep their colour under this exposure
    /// The picture's 1 is white at `ev100`, and its encoding says how bright that is. Otherwise 1 is 1000 cd/m^2.
    /// A change of `ev100` is no change of a look's structure.
    bool exposed = false;
    double time = 0;       ///< seconds, for surface functions
    int samples = 1;       ///< jittered frames that are averaged, for anti-aliasing
    int first_sample = 0;  ///< above 0, they refine the last picture, which has that many of the same view
    Shading shading = Shading::Full;
    bool surface_functions = true;
    bool plain_materials = false;  ///< 18% grey in place of every material's values and textures
    bool sun_disc = true;
};

struct RenderTarget {
    Extent size;
    float aspect = 0;  ///< width over height of the screen that it is stretched to; 0 for square pixels

    float shape() const {
        return aspect > 0 ? aspect : static_cast<float>(size.width) / static_cast<float>(size.height);
    }
};

}  // namespace gloam
