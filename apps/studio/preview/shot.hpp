#pragma once

#include "host/local_services.hpp"
#include "host/processor.hpp"
#include "look/look.hpp"
#include "render/view.hpp"
#include "scene/baked_light.hpp"
#include "scene/scene.hpp"

namespace gloam::studio {

/// All that decides a picture but its size: an image or a scene, and the look over it.
struct Shot {
    std::shared_ptr<const Frame> image;
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const BakedLight> bake;
    View view;               ///< its exposure and samples are left to whoever draws it
    bool is_framed = false;  ///< the camera is to be placed so that it sees the whole scene
    bool has_balls = false;
    Look look;
    bool has_own_look = false;       ///< if not, a file that can hold a scene's light gets that as it is
    std::optional<Encoding> signal;  ///< for grading, in place of sRGB

    SceneCamera camera(float aspect) const;
    /// The scene, with the grey and the chrome ball in a corner of the view if it has them.
    Scene staged(float aspect) const;
};

/// An image with its layers, and its own depth or that of another file, as `gloam apply` reads them.
Frame read_frame(const std::filesystem::path& image, const std::filesystem::path& depth = {});

/// The picture at another size, filtered as light.
Picture resampled(const Picture& picture, Extent size);

/// Writes what `gloam apply` or `gloam render` would.
void export_shot(OwnDevice& device, LocalServices& services, const Shot& shot, Extent size,
                 const std::filesystem::path& path);

}  // namespace gloam::studio
