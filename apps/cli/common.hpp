#pragma once

#include "commands.hpp"
#include "host/local_services.hpp"
#include "host/processor.hpp"
#include "look/look.hpp"

namespace gloam::cli {

/// Prints each on standard error.
void print_notes(const std::vector<std::string>& notes);

/// The look with its --set values.
Look open_look(const LookOptions& options);

/// Throws the compiler's first error in a user's effect. A built-in one is not tried.
void require_compiles(Effect effect);

/// Camera::view_from_world, from --camera-position and --camera-target.
glm::mat4 camera_pose(const FrameOptions& options);

/// Reads the input and whatever of its depth and mask there is. Depth is left unread unless `wants_depth`.
/// A video's frame comes from `decoded`.
Frame open_frame(const FrameOptions& options, bool wants_depth, const std::function<Picture()>& decoded = {});

/// Text from a look or a game, made unable to decide which folder a file goes in.
std::string file_name_part(std::string text);

/// Where the layer's manifests are, below vulkan/implicit_layer.d.
std::filesystem::path layer_data_folder();
/// 64, 32, both or neither.
std::vector<int> installed_layers();

/// From "WIDTHxHEIGHT".
Extent parse_size(const std::string& text);

/// The device that the options name, and what running looks on it takes.
class Session {
public:
    explicit Session(const DeviceOptions& options);

    const DeviceInfo& device_info() const { return device_.info(); }
    OwnDevice& device() { return device_; }
    LocalServices& services() { return services_; }
    std::unique_ptr<Processor> compile(const Look& look, const FrameFormat& format);
    std::unique_ptr<Processor> compile(Graph graph);
    /// Throws if the validation layer said anything.
    void require_valid() const;

private:
    std::atomic<int> validation_messages_ = 0;
    OwnDevice device_;
    LocalServices services_;
    PlanOptions plan_options_;
};

}  // namespace gloam::cli
