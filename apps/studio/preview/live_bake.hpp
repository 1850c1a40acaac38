#pragma once

#include "bake/baker.hpp"
#include "threads/worker.hpp"

namespace gloam::studio {

/// Where the studio looks for a level's bake, and offers to save it.
inline std::filesystem::path bake_folder_of(std::filesystem::path level) {
    return level.replace_extension(".bake");
}

/// Bakes in the background, and starts again whenever an edit changes the light.
class LiveBake {
public:
    struct Status {
        float progress = 0;
        float samples = 0;  ///< for each texel
        bool is_done = false;
        std::vector<std::string> notes;
    };

    explicit LiveBake(Mailbox& mailbox) : mailbox_(mailbox), worker_(mailbox, Worker::Priority::Low) {}

    /// None stops the work, and takes its light away. If `saved` holds a bake of the scene, it goes on from there.
    void follow(std::shared_ptr<const Scene> scene, const std::filesystem::path& saved);

    /// The latest that fits the scene's models. Until the first round after an edit, it is from before the edit.
    const std::shared_ptr<const BakedLight>& light() const { return light_; }
    const Status& status() const { return status_; }
    bool is_busy() const { return worker_.is_busy(); }

    /// Writes what there is as `gloam bake` does, and then goes on. `done` runs on the window's thread.
    void save(const std::filesystem::path& folder, const Mailbox::Message& done);

private:
    void refine(const std::shared_ptr<const Scene>& scene, const std::filesystem::path& saved,
                const std::stop_token& stop);
    void publish(const std::shared_ptr<const Scene>& scene);
    void resume();

    Mailbox& mailbox_;
    std::shared_ptr<const Scene> scene_;
    std::filesystem::path saved_;
    std::shared_ptr<const BakedLight> light_;
    Status status_;

    // The worker's own.
    BakeControl control_;
    std::shared_ptr<const Scene> baked_scene_;
    std::string fingerprint_;
    std::optional<Baker> baker_;
    std::shared_ptr<const BakedLight> snapshot_;  ///< if no round has come since
    Worker worker_;
};

}  // namespace gloam::studio
