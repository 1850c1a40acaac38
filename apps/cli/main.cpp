#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <span>

#include "../studio/command_line.hpp"
#include "bake.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "lighting.hpp"
#include "manual.hpp"
#include "render.hpp"
#include "studio.hpp"

namespace gloam::cli {
namespace {

constexpr int failure_status = 1;
constexpr int usage_status = 2;

/// Options that live as long as the command's callback.
template <class Options>
Options& bind(CLI::App& command, void (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    command.callback([options, run] { run(*options); });
    return *options;
}

CLI::Option* add_size(CLI::App& command, std::string& size, const std::string& help) {
    const auto check = [](const std::string& text) {
        const std::size_t cross = text.find_first_not_of("0123456789");
        const bool fits = cross > 0 && cross < text.size() - 1 && text[cross] == 'x' &&
                          text.find_first_not_of("0123456789", cross + 1) == std::string::npos;
        return std::string(fits ? "" : "expected WIDTHxHEIGHT, as in 1920x1080");
    };
    return command.add_option("--size", size, help)->check(check)->type_name("WxH")->capture_default_str();
}

void add_look(CLI::App& command, LookOptions& options, const std::string& name, bool is_required = true) {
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

const std::vector<std::string> all_encodings = {"srgb", "linear", "pq", "hlg", "scrgb", "hlg-grading", "log"};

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

void add_apply(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("apply", "Apply a look to an image, a folder, a sequence or a video");
    ApplyOptions& options = bind(command, apply);
    command
        .add_option("input", options.frame.input,
                    "PNG, JPEG, TIFF, Radiance HDR or OpenEXR; a folder; a sequence such as shot.%04d.exr; or a video")
        ->required()
        ->type_name("FILE");
    command.add_option("-o,--output", options.output, "Its extension chooses the format")
        ->required()
        ->type_name("FILE");
    add_look(command, options.look, "--look");
    add_frame(command, options.frame);
    add_output(command, options.signal);
    command.add_option("--quality", options.quality, "Of a JPEG output [95]")->check(CLI::Range(1, 100));
    command.add_flag("--compare", options.compare, "Write before and after, side by side");
    command.add_option("--dump", options.dump, "Also write the picture after every effect")->type_name("DIR");
    command.add_flag("--overwrite-input", options.overwrite_input, "Allow the output to replace the input");
    command.add_option("--frames", options.frames, "Only these frames, with the pixels that a whole run gives them")
        ->type_name("A-B");
    command.add_option("--fps", options.fps, "A sequence's frames per second [24]")->type_name("RATE");
    command.add_flag("--skip-existing", options.skip_existing, "Leave outputs that are there already, to resume a run");
    command.add_option("--extension", options.extension, "Of the images in an output folder; by default each input's")
        ->type_name("EXT");
    command.add_option("--ffmpeg-args", options.ffmpeg_arguments, "A video's encoder, as in \"-c:v libx264 -crf 16\"")
        ->type_name("OPTIONS");
    command.add_flag("-q,--quiet", options.quiet, "Show no progress");
    add_device(command, options.device);
}

void add_run(CLI::App& app, std::span<char*> words, int& status) {
    CLI::App& command = *app.add_subcommand("run", "Run a game with a look: gloam run [--look LOOK] -- GAME ...");
    const auto options = std::make_shared<RunOptions>();
    command.callback([options, words, &status] {
        // The parser reads "[a,b]" as a list, but the game must get its arguments as they are.
        const auto dashes = std::ranges::find(words, std::string_view("--"));
        if (dashes != words.end() && dashes + 1 != words.end() && options->command.front() == dashes[1])
            options->command.assign(dashes + 1, words.end());
        status = run_game(*options);
    });
    command.add_option("--look", options->look, "By default the one that this game had last")->type_name("LOOK");
    add_encoding(command, options->signal, {"pq", "hlg", "scrgb"});
    command.add_flag("--opengl", options->opengl, "Run OpenGL on Vulkan, through zink");
    command.add_flag("--no-depth", options->no_depth, "Never read the game's depth buffers");
    command.add_flag("--verbose", options->verbose, "Report the compiled look, the depth buffer and the HUD");
    command.add_option("game", options->command, "The game and its arguments")->required();
    command.positionals_at_end();
}

void add_bench(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("bench", "Measure a look's time on the device");
    BenchOptions& options = bind(command, bench);
    add_look(command, options.look, "--look");
    add_size(command, options.size, "The frame is scaled to this; by default the input's size, or 1920x1080");
    command.add_option("--input", options.frame.input, "By default gloam's sample frame, in 8 bits")->type_name("FILE");
    add_frame(command, options.frame);
    add_output(command, options.signal);
    command.add_option("--seconds", options.seconds, "How long to measure")
        ->check(CLI::Range(0.0, 3600.0))
        ->capture_default_str();
    command.add_flag("--json", options.json, "Print JSON");
    add_device(command, options.device);
}

void add_explain(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("explain", "Show the passes that a look compiles to");
    ExplainOptions& options = bind(command, explain);
    add_look(command, options.look, "look,--look");
    add_size(command, options.size, "The frame's size");
    command.add_option("--for", options.target, "The kind of device")
        ->check(CLI::IsMember({"gpu", "cpu"}))
        ->capture_default_str();
    command.add_flag("--hdr", options.hdr, "Plan for a half-float input, not an 8-bit one");
    command.add_flag("--no-depth", options.no_depth, "Plan for a frame without depth");
    command.add_flag("--no-fuse", options.no_fuse, "Plan each stage as a pass of its own");
    command.add_flag("--glsl", options.glsl, "Print each pass's shader too");
    command.add_flag("--json", options.json, "Print JSON");
}

void add_effects(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("effects", "List the effects, or the keys of one");
    EffectsOptions& options = bind(command, effects);
    command.add_option("name", options.name, "An effect, or a .glsl file of your own");
    CLI::Option* json = command.add_flag("--json", options.json, "Print JSON");
    command.add_flag("--markdown", options.markdown, "Print the reference page")->excludes(json);
}

void add_looks(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("looks", "List the shipped looks, or print one to start your own from");
    LooksOptions& options = bind(command, looks);
    CLI::Option* name = command.add_option("name", options.name, "A shipped look")->type_name("LOOK");
    command.add_flag("--hash", options.hash, "Print the hash of the look, which may also be a file")->needs(name);
}

void add_import(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("import", "Turn a ReShade preset into a look");
    ImportOptions& options = bind(command, import_preset);
    command.add_option("preset", options.preset, "A ReShade .ini")->required()->type_name("FILE");
    command.add_option("-o,--output", options.output, "The look to write; by default it is printed")->type_name("FILE");
}

void add_lighting(CLI::App& app) {
    CLI::App& group = *app.add_subcommand("lighting", "Make and list lighting presets")->require_subcommand(1);

    CLI::App& make = *group.add_subcommand("make", "Make a preset from a panorama, or from a place in a level");
    MakeLightingOptions& options = bind(make, make_lighting);
    make.add_option("-o,--output", options.output, "By default a folder in your library")->type_name("DIR");
    for (const Parameter& key : options.recipe.type().parameters) {
        const auto take = [&options, &key](const std::string& text) {
            try {
                options.recipe.set_typed(key.name, text);
            } catch (const std::runtime_error& error) {
                throw CLI::ValidationError(error.what());
            }
        };
        const RecipeOption shown = recipe_option(key);
        make.add_option_function<std::string>(shown.name, take, shown.help)
            ->type_name(shown.value)
            ->required(key.name == "source");
    }

    CLI::App& build = *group.add_subcommand("build", "Make the presets in a spreadsheet's rows that have changed");
    BuildLightingOptions& sheet = bind(build, build_lighting);
    build.add_option("sheet", sheet.sheet, "A CSV file whose columns are the options of make")
        ->required()
        ->type_name("FILE");
    build.add_option("-o,--output", sheet.output, "Where their folders go; by default your library")->type_name("DIR");

    CLI::App& list = *group.add_subcommand("list", "List the built-in presets, and those in your library");
    list.add_flag("--json", bind(list, list_lighting), "Print JSON");
}

void add_render(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("render", "Render a glTF model or a level in physical light");
    RenderOptions& options = bind(command, render_scene);
    command.add_option("scene", options.scene, "A .gltf or .glb model, or a .toml level")
        ->required()
        ->type_name("FILE");
    CLI::Option* output =
        command.add_option("-o,--output", options.output, "An image; with no look, an .exr holds unexposed luminance")
            ->type_name("FILE");
    add_look(command, options.look, "--look", false);
    command.get_option("--set")->remove_needs(command.get_option("--look"));  // a level has a look of its own
    add_size(command, options.size, "The picture's size");
    command
        .add_option("--lighting", options.lighting,
                    "A preset's name or folder, a panorama, none, or all for a contact sheet")
        ->type_name("PRESET");
    command.add_option("--bake", options.bake, "Use the light that gloam bake wrote there")->type_name("DIR");
    command.add_option("--rotate-lighting", options.rotation, "Turn sun, sky and background together")
        ->type_name("DEGREES");
    command.add_option("--background-blur", options.background_blur, "From 0 to 1");
    command.add_option("--background-stops", options.background_stops, "Below 0 darkens the background alone");
    command.add_option("--light-scale", options.light_scale, "Multiply the lights and emission in the glTF files");
    command.add_option("--ev100", options.ev100, "The exposure; by default the level's or preset's, or metered");
    command
        .add_option("--camera", options.camera,
                    "Its name or number; by default the first, or one that frames the scene")
        ->type_name("NAME");
    command.add_option("--samples", options.samples, "For anti-aliasing [8, or 1 if the look has a resolution]")
        ->check(CLI::Range(1, 4096));
    command.add_option("--show", options.show, "All light, the indirect part, base colours, or those that are unreal")
        ->check(CLI::IsMember({"lit", "indirect", "unlit", "warnings"}))
        ->capture_default_str();
    command.add_option("--time", options.time, "The time that surface functions and effects see")->type_name("SECONDS");
    command.add_flag("--buffers", options.buffers, "Add depth, normals, albedo and volumetric light to an .exr");
    command.add_option("--turntable", options.turntable, "Write this many numbered frames, once around the scene")
        ->check(CLI::Range(1, 100000))
        ->type_name("N");
    command.add_flag("--bench", options.bench, "Print the device's time for a frame, and write nothing")
        ->excludes(output);
    command.parse_complete_callback([&options] {
        if (options.output.empty() && !options.bench) throw CLI::RequiredError("--output");
    });
    command.add_option("--quality", options.quality, "Of a JPEG output [95]")->check(CLI::Range(1, 100));
    add_output(command, options.signal);
    add_device(command, options.device);
}

void add_bake(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("bake", "Path-trace a level's lightmaps, shadow masks and probes");
    BakeOptions& options = bind(command, bake_level);
    command.add_option("level", options.level, "A level, or a glTF model")->required()->type_name("FILE");
    command.add_option("-o,--output", options.output, "A bake of this level that is there already is continued")
        ->required()
        ->type_name("DIR");
    command.add_option("--lighting", options.lighting, "A preset, a panorama or none, in place of the level's")
        ->type_name("PRESET");
    command.add_option("--samples", options.samples, "For each texel [until the noise is low]")
        ->check(CLI::Range(1, 10'000'000));
    command.add_option("--seed", options.seed, "In place of the level's")->check(CLI::Range(0, 10'000'000));
}

void add_levels(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("levels", "List the keys of a level file");
    command.add_flag("--markdown", bind(command, levels), "Print the reference tables");
}

void add_sample(CLI::App& app) {
    CLI::App& command =
        *app.add_subcommand("sample", "Render the demo as an HDR frame with depth, or write its levels");
    SampleOptions& options = bind(command, sample);
    CLI::App& outputs = *command.add_option_group("Outputs")->require_option();
    outputs.add_option("-o,--output", options.output, "An .exr file, to try looks on")->type_name("FILE");
    outputs.add_option("--levels", options.levels, "A folder for the demo's levels and models")->type_name("DIR");
    add_size(command, options.size, "The frame's size");
    add_device(command, options.device);
}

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

CommandHelp help_of(const CLI::App& command, const std::string& name) {
    CommandHelp help{name, command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        OptionHelp& entry = help.options.emplace_back(OptionHelp{.help = option->get_description()});
        for (const std::string& letter : option->get_snames()) entry.names.push_back('-' + letter);
        for (const std::string& word : option->get_lnames()) entry.names.push_back("--" + word);
        if (option->get_items_expected_max() == 0) continue;
        // The parser describes a value as TYPE, TYPE:CHECK or TYPE:{CHOICE,CHOICE}.
        const std::string type =
            option->get_option_text().empty() ? option->get_type_name() : option->get_option_text();
        entry.value = entry.names.empty() && type == "TEXT" ? option->get_name() : type.substr(0, type.find(':'));
        if (const std::size_t brace = type.find(":{"); brace != std::string::npos)
            entry.choices = split(type.substr(brace + 2, type.find('}') - brace - 2), ',');
    }
    for (const CLI::App* child : command.get_subcommands({}))
        help.commands.push_back(help_of(*child, name + ' ' + child->get_name()));
    return help;
}

void add_manual(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("manual", "Print the man page, or completion for a shell");
    const auto print = [&app](const std::string& format) { print_manual(help_of(app, "gloam"), format); };
    command.add_option_function<std::string>("format", print, "What to print")
        ->required()
        ->check(CLI::IsMember({"man", "bash", "zsh", "fish"}));
}

int run(int count, char** arguments) {
    if (count > 1 && std::string_view(arguments[1]) == "studio") become_studio(arguments + 1);
    CLI::App app("Real-time HDR post-processing: a look is a text file of effects, compiled into a few GPU passes.",
                 "gloam");
    app.set_version_flag("--version", "gloam " GLOAM_VERSION);
    app.require_subcommand(0, 1);
    int status = 0;
    add_run(app, {arguments, arguments + count}, status);
    for (const auto add : {add_apply, add_effects, add_looks, add_import, add_explain, add_bench, add_sample}) add(app);
    add_lighting(app);
    for (const auto add : {add_render, add_levels, add_bake, add_lut, add_inspect, add_scopes}) add(app);
    studio::Options studio_options;
    studio::declare_command(*app.add_subcommand("studio"), studio_options);
    app.add_subcommand("doctor", "Check the devices, and say what to install")->callback(doctor);
    add_manual(app);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        const auto chosen = app.get_subcommands();
        std::fprintf(stderr, "gloam: %s (see gloam %s--help)\n", error.what(),
                     chosen.empty() ? "" : (chosen[0]->get_name() + ' ').c_str());
        return usage_status;
    }
    if (!app.get_subcommands().empty()) return status;
    std::fputs(app.help().c_str(), stderr);
    return usage_status;
}

}  // namespace
}  // namespace gloam::cli

int main(int count, char** arguments) {
    try {
        return gloam::cli::run(count, arguments);
    } catch (const std::bad_alloc&) {
        std::fputs("gloam: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "gloam: %s\n", error.what());
    }
    return gloam::cli::failure_status;
}
