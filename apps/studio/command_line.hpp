#pragma once

// gloam includes this too, for its man page and its completions.

#include <CLI/CLI.hpp>

#include "options.hpp"

namespace gloam::studio {

inline void declare_command(CLI::App& app, Options& options) {
    app.description("Build a look, check a model or light a level, in a window");
    CLI::Option* files =
        app.add_option("files", options.files, "An image, a model or a level, and a look; by default the demo")
            ->type_name("FILE");
    app.add_option("--look", options.look, "A shipped look's name, a .toml look, or a ReShade .ini")->type_name("LOOK");
    app.add_option("--depth", options.depth, "The image's depth, in metres")->type_name("FILE")->needs(files);
    app.add_option("--size", options.size, "Of the window")
        ->delimiter('x')
        ->check(CLI::Range(400, 8192))
        ->allow_extra_args(false)
        ->option_text("WxH");
    app.add_option("--scale", options.scale, "Of the interface; by default the screen's")->check(CLI::Range(0.5, 4.0));
    app.add_option("--device", options.device, "Its number or part of its name, as in gloam doctor")
        ->envname("GLOAM_DEVICE");
    app.add_flag("--validate", options.validate, "Run under the Vulkan validation layer, and fail on any message");
    app.add_option("--report", options.report, "Keep a list of where the controls are, for scripts")->type_name("FILE");
}

}  // namespace gloam::studio
