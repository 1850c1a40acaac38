#include "../bake.hpp"
#include "../lighting.hpp"
#include "../render.hpp"
#include "shared_options.hpp"
#include "syntax.hpp"

namespace gloam::cli {
namespace {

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

}  // namespace

void add_scene_commands(CLI::App& app) {
    for (const auto add : {add_sample, add_lighting, add_render, add_levels, add_bake}) add(app);
}

}  // namespace gloam::cli
