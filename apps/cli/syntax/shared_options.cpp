#include "shared_options.hpp"

namespace gloam::cli {
namespace {

const std::vector<std::string> all_encodings = {"srgb", "linear", "pq", "hlg", "scrgb", "hlg-grading", "log"};

}  // namespace

CLI::Option* add_size(CLI::App& command, std::string& size, const std::string& help) {
    const auto check = [](const std::string& text) {
        const std::size_t cross = text.find_first_not_of("0123456789");
        const bool fits = cross > 0 && cross < text.size() - 1 && text[cross] == 'x' &&
                          text.find_first_not_of("0123456789", cross + 1) == std::string::npos;
        return std::string(fits ? "" : "expected WIDTHxHEIGHT, as in 1920x1080");
    };
    return command.add_option("--size", size, help)->check(check)->type_name("WxH")->capture_default_str();
}

void add_look(CLI::App& command, LookOptions& options, const std::string& name, bool is_required) {
    CLI::Option* look =
        command.add_option(name, options.look, "A shipped look's name, a .toml look, or a ReShade .ini")
            ->required(is_required)
            ->type_name("LOOK");
    command.add_option("--set", options.settings, "Change a value of the look; may be repeated")
        ->type_name("EFFECT.KEY=VALUE")
        ->needs(look)
        ->allow_extra_args(false);
}

void add_device(CLI::App& command, DeviceOptions& options) {
    command.add_option("--device", options.device, "Its number or part of its name, as in gloam doctor")
        ->envname("GLOAM_DEVICE");
    command.add_flag("--no-fuse", options.no_fuse, "Run each stage by itself, in full floats");
    command.add_flag("--validate", options.validate, "Run under the Vulkan validation layer, and fail on any message");
}

void add_encoding(CLI::App& command, OutputOptions& options, const std::vector<std::string>& encodings) {
    CLI::Option* encoding =
        command
            .add_option("--encoding", options.encoding, "The signal to give: pq, hlg and scrgb are for HDR displays")
            ->check(CLI::IsMember(encodings));
    command
        .add_option("--ungraded", options.ungraded,
                    "Stop before the look's tonemap or lut, and give the signal to grade")
        ->check(CLI::IsMember({"hlg", "log"}))
        ->excludes(encoding);
}

void add_signal(CLI::App& command, OutputOptions& options) {
    add_encoding(command, options, all_encodings);
    command.add_option("--paper-white", options.paper_white, "White on an HDR display, in cd/m² [203]")
        ->check(CLI::Range(1.0, 10000.0));
    command.add_option("--peak", options.peak, "What tonemap reaches on an HDR display, in cd/m² [1000]")
        ->check(CLI::Range(1.0, 10000.0));
}

void add_output(CLI::App& command, OutputOptions& options) {
    add_signal(command, options);
    command.add_flag("--dither", options.dither, "Hide the steps between integer codes in fine noise");
}

void add_frame(CLI::App& command, FrameOptions& options) {
    command
        .add_option("--input-encoding", options.input_encoding, "What the input's numbers are, whatever its tags say")
        ->check(CLI::IsMember(all_encodings));
    command.add_option("--depth", options.depth, "A depth image; by default the input's own Z or Depth layer")
        ->type_name("FILE");
    command
        .add_option("--depth-encoding", options.depth_encoding,
                    "Distance along the view axis, or a depth buffer's 0 to 1")
        ->check(CLI::IsMember({"metres", "raw", "reversed"}))
        ->capture_default_str();
    command.add_option("--near", options.near, "The near plane of raw or reversed depth, in metres [0.1]")
        ->type_name("M");
    command.add_option("--far", options.far, "Where the sky begins, in metres [1000, or as far as the depth goes]")
        ->type_name("M");
    command.add_option("--fov", options.fov, "The vertical field of view [60]")->type_name("DEGREES");
    const auto add_point = [&](const std::string& name, std::vector<float>& point, const std::string& help) {
        command.add_option(name, point, help)
            ->delimiter(',')
            ->expected(3)
            ->allow_extra_args(false)
            ->option_text("X,Y,Z");
    };
    add_point("--camera-position", options.camera_position, "For regions in world space: metres, with +Y up [0,0,0]");
    add_point("--camera-target", options.camera_target, "The point that the camera looks at [along -Z]");
    command.add_option("--ui-mask", options.ui_mask, "White or opaque pixels of it stay untouched and out of metering")
        ->type_name("FILE|alpha");
    command.add_option("--time", options.time, "The time that animated effects see")->type_name("SECONDS");
}

}  // namespace gloam::cli
