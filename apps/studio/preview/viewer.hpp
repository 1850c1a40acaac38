#pragma once

#include "files/project.hpp"
#include "preview/preview.hpp"
#include "threads/worker.hpp"
#include "view/viewpoint.hpp"

namespace gloam {
class SceneLoader;
}

namespace gloam::studio {

class LiveBake;
class Previewer;

/// How the subject is shown. None of it is saved.
struct ViewSettings {
    Extent size{64, 64};  ///< of a scene's picture
    double time = 0;
    Shading shading = Shading::Full;
    bool shader = true;  ///< this and the next four are the stages that can be taken out
    bool materials = true;
    bool lighting = true;
    bool grade = true;
    bool luts = true;
    std::size_t effect_count = SIZE_MAX;  ///< how many of the look's effects run
    std::optional<Encoding> signal;       ///< the ungraded picture in this, for a colourist
    bool balls = false;
    bool wipe = false;
    std::optional<Probe> probe;
    std::optional<float> reference_ev100;  ///< that the photograph was taken at

    bool operator==(const ViewSettings&) const = default;
};

/// Keeps a picture of the project up to date. The loading, drawing and baking happen on other threads.
class Viewer {
public:
    Viewer(OwnDevice& device, LocalServices& services, Mailbox& mailbox);
    ~Viewer();

    ViewSettings settings;
    std::size_t camera_number = 0;   ///< among the scene's; past them, one that sees it all
    std::optional<Viewpoint> moved;  ///< the camera, once the user has taken it
    std::shared_ptr<const Frame> reference;
    bool bakes = false;

    /// Starts on another subject: this image, or without one the project's level.
    void begin(std::shared_ptr<const Frame> image);
    /// The same subject, read again.
    void replace_image(std::shared_ptr<const Frame> image) { image_ = std::move(image); }
    void reload_scene() { scene_text_.reset(); }
    void reload_look_files() { ++files_version_; }

    /// Once a frame, starts whatever the changes since the last call need.
    void follow(Project& project);

    const std::shared_ptr<const Frame>& image() const { return image_; }
    /// The last that could be loaded.
    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    const std::shared_ptr<const Preview>& preview() const { return preview_; }
    LiveBake& bake() { return *bake_; }
    /// Why the picture is not that of the project as it is now, or nothing.
    const std::string& problem() const;
    bool is_drawing() const { return loader_.is_busy() || drawer_.is_busy(); }

    /// In pixels.
    Extent picture_size() const { return image_ ? image_->picture.pixels.size() : settings.size; }
    SceneCamera camera() const;
    /// Takes the camera if the user has not yet.
    Viewpoint& viewpoint();
    /// The cd/m^2 of the reference's white.
    float reference_white() const;
    Shot shot(const Draft& look) const;

private:
    /// What a preview is made from, in a form that can be compared.
    using Inputs =
        std::tuple<ViewSettings, std::string, int, glm::mat4, float, std::array<std::shared_ptr<const void>, 3>>;

    void load_scene(Drafts& drafts);
    void draw(const Draft& look);

    Mailbox& mailbox_;
    int subject_ = 0;  ///< counts them, so that late results for an earlier one are dropped
    std::shared_ptr<const Frame> image_;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const Preview> preview_;
    std::string scene_problem_;
    std::string draw_problem_;

    int project_version_ = -1;
    int files_version_ = 0;
    std::vector<std::filesystem::path> look_files_;
    std::string look_text_;
    std::optional<std::string> scene_text_;
    Inputs drawn_;

    std::unique_ptr<LiveBake> bake_;
    std::unique_ptr<SceneLoader> scene_loader_;      ///< loader_'s own
    std::vector<std::filesystem::path> overridden_;  ///< loader_'s own: the models whose materials it was given
    std::unique_ptr<Previewer> previewer_;           ///< drawer_'s own
    Worker loader_;
    Worker drawer_;
};

}  // namespace gloam::studio
