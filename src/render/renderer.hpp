#pragma once

#include "host/local_services.hpp"
#include "host/processor.hpp"
#include "render/view.hpp"
#include "scene/baked_light.hpp"
#include "scene/scene.hpp"

namespace gloam {

inline constexpr std::size_t max_lights = 1024;

/// Draws scenes in physical units.
class Renderer {
public:
    Renderer(OwnDevice& device, LocalServices& services);
    ~Renderer();

    /// Uploads and compiles only what the scene before did not have. If it throws, that scene stays.
    void set_scene(const Scene& scene, std::shared_ptr<const BakedLight> baked = {});

    /// Linear Rgba32f, with its camera and depth, and with the other layers if asked.
    /// There is volumetric light only where the scene has fog.
    Frame render(const View& view, const RenderTarget& target, bool with_layers = false);

    /// The same, left on the device for a look's pipeline. The images last until the next call.
    struct Recorded {
        FrameFormat format;  ///< with the output left to the caller
        gpu::FrameImages images;
        FrameState state;
    };
    /// Called with its name after each pass has been recorded.
    using PassObserver = std::function<void(std::string_view)>;
    /// The commands must have finished before the next call of anything.
    Recorded record(const gpu::Commands& commands, const View& view, const RenderTarget& target,
                    const PassObserver& after_pass = {});

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace gloam
