#include <algorithm>

#include "shared_options.hpp"
#include "syntax.hpp"

namespace gloam::cli {
namespace {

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

}  // namespace

void add_look_commands(CLI::App& app, std::span<char*> words, int& status) {
    add_run(app, words, status);
    for (const auto add : {add_apply, add_effects, add_looks, add_import, add_explain, add_bench}) add(app);
}

}  // namespace gloam::cli
