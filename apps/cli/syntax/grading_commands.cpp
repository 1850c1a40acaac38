#include "shared_options.hpp"
#include "syntax.hpp"

namespace gloam::cli {
namespace {

void add_lut(CLI::App& app) {
    CLI::App& lut = *app.add_subcommand("lut", "Convert a LUT, or bake a look into one")->require_subcommand(1);
    const auto add_result = [](CLI::App& command, LutOptions& options, const std::string& usual_size) {
        command.add_option("-o,--output", options.output, "A .cube, .png, .dds, .3dl, .csp, .clf or the like")
            ->required()
            ->type_name("FILE");
        command.add_option("--size", options.size, "Entries along each side [" + usual_size + "]")
            ->check(CLI::Range(2, 256));
        command.add_flag("--hald", options.hald, "Write a PNG as a Hald image, not as a ReShade strip");
    };
    CLI::App& convert = *lut.add_subcommand("convert", "Write a LUT in another format or size");
    LutOptions& converting = bind(convert, convert_lut);
    convert.add_option("input", converting.input, "Any LUT that the lut effect reads")->required()->type_name("FILE");
    add_result(convert, converting, "its own");

    CLI::App& bake = *lut.add_subcommand("export", "Bake a look's colour effects into a LUT, and name the others");
    LutOptions& baking = bind(bake, export_lut);
    add_look(bake, baking.look, "look,--look");
    add_result(bake, baking, "65; from log, 128");
    const CLI::IsMember spaces({"srgb", "hlg", "log", "linear"});
    bake.add_option("--space", baking.space, "What the LUT takes")->check(spaces)->capture_default_str();
    bake.add_option("--output-space", baking.output_space, "What it gives, if not the same")->check(spaces);
    add_device(bake, baking.device);
}

void add_measured_picture(CLI::App& command, InspectOptions& options) {
    command.add_option("input", options.frame.input, "An image")->required()->type_name("FILE");
    add_look(command, options.look, "--look", false);
    command.add_option("--after", options.after, "An effect as --set names it, or `input`; by default the whole look")
        ->type_name("EFFECT");
    add_frame(command, options.frame);
    add_signal(command, options.signal);
    add_device(command, options.device);
}

void add_inspect(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("inspect", "Print the 7x7 pixels around a point as values, cd/m² and EV");
    InspectOptions& options = bind(command, inspect);
    command.add_option("--at", options.at, "The pixel, from 0,0 at the top left")
        ->required()
        ->delimiter(',')
        ->expected(2)
        ->allow_extra_args(false)
        ->option_text("X,Y");
    command.add_flag("--json", options.json, "Print JSON");
    add_measured_picture(command, options);
}

void add_scopes(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("scopes", "Draw a picture's histogram, waveform, parade and vectorscope");
    InspectOptions& options = bind(command, scopes);
    command.add_option("-o,--output", options.output, "An image")->required()->type_name("FILE");
    add_measured_picture(command, options);
}

}  // namespace

void add_grading_commands(CLI::App& app) {
    for (const auto add : {add_lut, add_inspect, add_scopes}) add(app);
}

}  // namespace gloam::cli
