#pragma once

#include <stop_token>

#include "preview/look_runner.hpp"
#include "preview/preview.hpp"

namespace gloam::studio {

/// Draws the viewport's pictures, on a thread of its own. It redoes only what a request has changed.
class Previewer {
public:
    using Deliver = std::function<void(Preview)>;

    Previewer(OwnDevice& device, LocalServices& services);

    /// Delivers at least one picture, and then better ones until the picture is that of an export or it is stopped.
    void draw(const PreviewRequest& request, const std::stop_token& stop, const Deliver& deliver);

private:
    /// What the scene's picture depends on besides the scene.
    struct Sight {
        glm::mat4 world_from_camera;
        glm::vec4 lens;
        Extent size;
        double time;
        Shading shading;
        bool surface_functions;
        bool plain_materials;

        bool operator==(const Sight&) const = default;
    };

    void stage(const Shot& shot, float aspect);
    void draw_scene(const PreviewRequest& request, const std::stop_token& stop, const Deliver& deliver);
    /// Adds one sample, and gives the seconds that it took.
    double add_sample(View view, int number, const RenderTarget& target);
    Preview finish(const PreviewRequest& request, DeviceFrame frame, Extent size);
    Image shown_reference(const PreviewRequest& request, Look look);

    OwnDevice& device_;
    LocalServices& services_;
    LookRunner looks_;
    ResidentImage image_;
    ResidentImage reference_;
    std::pair<Look, int> last_good_;  ///< with its files' version

    std::optional<Renderer> renderer_;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const BakedLight> bake_;
    glm::vec4 balls_lens_{0};  ///< that the balls were placed for; zero without them
    std::string scene_problem_;
    std::optional<Sight> sight_;
    DeviceFrame rendered_;
    std::vector<std::pair<std::string, double>> scene_times_;
    int samples_ = 0;  ///< in `rendered_`, at full size
    float ev100_ = 0;
    double seconds_per_pixel_;
};

}  // namespace gloam::studio
