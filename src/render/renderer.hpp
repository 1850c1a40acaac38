#pragma once

#include "host/local_services.hpp"
#include "host/processor.hpp"
#include "scene/baked_light.hpp"
#include "scene/scene.hpp"

namespace gloam {

/// Ways to take one cause out of a picture, or to show it alone.
enum class Shading {
    Full,
    IndirectOnly,
    Unlit,         ///< base colours, with no lighting
    ColorWarning,  ///< the same, striped where darker (blue) or brighter (red) than real materials are
};

struct View {
    SceneCamera camera;
    float ev100 = 0;  ///< unlit materials are drawn so that they keep their colour under this exposure
    double time = 0;  ///< seconds, for surface functions
    int samples = 1;  ///< jittered frames that are averaged, for anti-aliasing
    Shading shading = Shading::Full;
    bool surface_functions = true;
    bool plain_materials = false;  ///< 18% grey in place of every material's values and textures
    bool sun_disc = true;
};

struct RenderTarget {
    Extent size;
    float aspect = 0;  ///< width over height of the screen that it is stretched to; 0 for square pixels
};

/// Draws scenes in physical units.
class Renderer {
public:
    Renderer(OwnDevice& device, LocalServices& services);
    ~Renderer();

    /// Uploads and compiles only what the scene before did not have. If it throws, that scene stays.
    void set_scene(const Scene& scene, std::shared_ptr<const BakedLight> baked = {});

    /// Unexposed Rgba32f, where 1 is 1000 cd/m^2, with its camera and depth, and with the other layers if asked.
    Frame render(const View& view, const RenderTarget& target, bool with_layers = false);

    /// The same, left on the device for a look's pipeline. The images last until the next call.
    struct Recorded {
        FrameFormat format;  ///< with the output left to the caller
        gpu::FrameImages images;
        FrameState state;
    };
    /// The commands must have finished before the next call of anything.
    Recorded record(const gpu::Commands& commands, const View& view, const RenderTarget& target);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

/// A camera in front of the box, a little above it, that sees all of it. `turn` is in degrees about +Y.
SceneCamera framing_camera(const Box& box, float aspect, float turn = 0);

/// The EV100 at which the view's picture averages middle grey.
float metered_ev100(Renderer& renderer, View view, float aspect);

}  // namespace gloam
