#include "common.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>
#include <cmath>
#include <future>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "effects/catalog.hpp"
#include "graph/builder.hpp"
#include "host/depth_checks.hpp"
#include "host/glsl_compiler.hpp"
#include "host/look_file.hpp"
#include "look/look_text.hpp"
#include "scene/transform.hpp"

namespace gloam::cli {
namespace {

void set_camera(Frame& frame, const FrameOptions& options) {
    Camera& camera = frame.state.camera;
    if (frame.depth) {
        const DepthSpread spread = spread_of(*frame.depth);
        const std::string& file = options.depth.empty() ? options.input : options.depth;
        const bool is_metres = frame.depth_encoding == DepthEncoding::Metres;
        if (is_metres) camera.far = spread.far_plane();
        if (!is_metres && spread.farthest > 1) {
            fail("{}: depth goes up to {}, so it is not a depth buffer's 0 to 1; leave out --depth-encoding", file,
                 spread.farthest);
        }
        if (options.depth_encoding.empty() && !options.depth.empty() && spread.may_be_raw()) {
            fail("{}: all depth is between 0 and 1; say what it is with --depth-encoding raw, reversed or metres",
                 file);
        }
    }
    camera.view_from_world = camera_pose(options);
    camera.near = options.near.value_or(camera.near);
    camera.far = options.far.value_or(camera.far);
    camera.vertical_fov = options.fov.value_or(camera.vertical_fov);
    const bool planes_are_sound = camera.near > 0 && camera.near < camera.far && camera.far <= 1e9f;
    if (!planes_are_sound)
        fail("--near is {} and --far is {}, but 0 < near < far <= 1e9 must hold", camera.near, camera.far);
    const bool fov_is_sound = camera.vertical_fov > 0 && camera.vertical_fov < 180;
    if (!fov_is_sound) fail("--fov is {}, but must be between 0 and 180 degrees", camera.vertical_fov);
}

}  // namespace

void print_notes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) fmt::print(stderr, "gloam: note: {}\n", note);
}

Look open_look(const LookOptions& options) {
    LoadedLook loaded = load_look(options.look, built_in_effects());
    for (const std::string& setting : options.settings) apply_setting(loaded.look, setting);
    print_notes(loaded.notes);
    return std::move(loaded.look);
}

void require_compiles(Effect effect) {
    if (effect.type().file.empty()) return;
    const Extent size{64, 64};
    const Graph graph =
        build_graph({.effects = {effect.set("enabled", true)}}, {.size = size, .depth = DepthFormat{size}});
    for (const Pass& pass : make_plan(graph, {}).passes) compile_glsl(pass.glsl);
}

glm::mat4 camera_pose(const FrameOptions& options) {
    const auto point = [](std::string_view option, const std::vector<float>& numbers, glm::vec3 otherwise) {
        if (numbers.empty()) return otherwise;
        if (!std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= 1e6f; }))
            fail("{}: each number must be from -1e6 to 1e6 metres", option);
        return glm::vec3(numbers.at(0), numbers.at(1), numbers.at(2));
    };
    const glm::vec3 position = point("--camera-position", options.camera_position, {0, 0, 0});
    const glm::vec3 target = point("--camera-target", options.camera_target, position + glm::vec3(0, 0, -1));
    if (target == position) fail("--camera-target must differ from the camera's position");
    return glm::affineInverse(facing(position, target - position));
}

Frame open_frame(const FrameOptions& options, bool wants_depth, const std::function<Picture()>& decoded) {
    auto depth = std::async(std::launch::async, [&]() -> std::optional<Image> {
        if (!options.depth.empty()) require_file(options.depth);
        if (!wants_depth || (decoded && options.depth.empty())) return std::nullopt;
        return options.depth.empty() ? read_depth_layer(options.input) : read_depth(options.depth);
    });
    const std::optional<Encoding> stated = encoding_named(options.input_encoding);
    Frame frame{.picture = decoded ? decoded() : read_picture(options.input, stated), .depth = depth.get()};
    if (decoded && stated) frame.picture.encoding = *stated;
    const Extent size = frame.picture.pixels.size();
    if (frame.depth) require_same_shape(options.depth, frame.depth->size(), size);
    if (wants_depth && !decoded) frame.layers = read_layers(options.input);
    if (options.depth_encoding == "raw") frame.depth_encoding = DepthEncoding::Raw;
    if (options.depth_encoding == "reversed") frame.depth_encoding = DepthEncoding::Reversed;

    frame.alpha_is_ui_mask = options.ui_mask == "alpha";
    if (frame.alpha_is_ui_mask && !frame.picture.has_alpha)
        fail("{}: it has no alpha for --ui-mask alpha", options.input);
    if (!frame.alpha_is_ui_mask && !options.ui_mask.empty()) {
        const Image mask = read_mask(options.ui_mask);
        require_same_shape(options.ui_mask, mask.size(), size);
        frame.ui_mask = resized(mask, size);
    }
    frame.state.time = options.time;
    set_camera(frame, options);
    return frame;
}

std::string file_name_part(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' || letter == '/' || letter == '\\'; }, '_');
    return text.substr(0, 96);
}

Extent parse_size(const std::string& text) {
    const std::vector<std::string> sides = split(text, 'x');
    const auto side = [&](const std::string& digits) {
        const double pixels = std::strtod(digits.c_str(), nullptr);
        if (pixels < 1 || pixels > max_image_side)
            fail("--size {}: each side must be from 1 to {} pixels", text, max_image_side);
        return static_cast<int>(pixels);
    };
    return {side(sides.at(0)), side(sides.at(1))};
}

Session::Session(const DeviceOptions& options)
    : device_(options.device, !options.validate ? VulkanInstance::MessageHandler() : [this](std::string_view message) {
          ++validation_messages_;
          fmt::print(stderr, "{}\n", message);
      }),
      plan_options_{device_.device().profile(), !options.no_fuse} {}

std::unique_ptr<Processor> Session::compile(const Look& look, const FrameFormat& format) {
    return compile(build_graph(look, format));
}

std::unique_ptr<Processor> Session::compile(Graph graph) {
    return std::make_unique<Processor>(device_, services_, make_plan(std::move(graph), plan_options_));
}

void Session::require_valid() const {
    if (validation_messages_ > 0) fail("the validation layer gave {} messages", validation_messages_.load());
}

}  // namespace gloam::cli
