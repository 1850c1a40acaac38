#include "render.hpp"

#include <algorithm>
#include <future>

#include "bake/bake_folder.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "grading.hpp"
#include "grading/look_parts.hpp"
#include "host/own_inputs.hpp"
#include "io/numbered_name.hpp"
#include "look/look_text.hpp"
#include "render/contact_sheet.hpp"
#include "render/frame_timer.hpp"
#include "render/shot.hpp"
#include "scene/level.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;

constexpr double turntable_rate = 30;  // frames a second, for what moves

/// The level as the options change it.
Level open_level(const RenderOptions& options) {
    Level level = read_level(options.scene);
    const auto set = [](Effect& record, const char* option, const char* key, std::optional<float> value) {
        try {
            if (value) record.set(key, *value);
        } catch (const Error& error) {
            fail("{}: {}", option, error.what());
        }
    };
    Effect& settings = level.document.settings;
    set(settings, "--rotate-lighting", "lighting_rotation", options.rotation);
    set(settings, "--background-blur", "background_blur", options.background_blur);
    set(settings, "--background-stops", "background_stops", options.background_stops);
    for (Effect& item : level.document.items) {
        if (item.type().name == "model" && options.light_scale)
            set(item, "--light-scale", "light_scale", *options.light_scale * item.number("light_scale"));
    }
    if (!options.lighting.empty()) replace_lighting(level, options.lighting == "all" ? "none" : options.lighting);
    set(settings, "--ev100", "ev100", options.ev100);
    return level;
}

/// Makes the pictures of one command, with whatever they can share.
class Shots {
public:
    Shots(const RenderOptions& options, Session& session, const ColorFormat& output)
        : options_(options), session_(session), output_(output), renderer_(session.device(), session.services()) {}

    void prepare(const Scene& scene, Extent size) {
        size_ = size;
        look_ = look_for(scene);
        processor_.reset();
        std::vector<std::string> notes;
        renderer_.set_scene(scene, options_.bake.empty() ? nullptr : read_bake(options_.bake, scene, notes));
        print_notes(notes);
        const float aspect = target_for(look_, size).shape();
        view_ = {.camera = choose_camera(scene, options_.camera, aspect, options_.turntable.has_value()),
                 .exposed = !is_luminance(),
                 .time = options_.time,
                 .samples = options_.samples.value_or(default_samples(look_)),
                 .shading = options_.show == "indirect"   ? Shading::IndirectOnly
                            : options_.show == "unlit"    ? Shading::Unlit
                            : options_.show == "warnings" ? Shading::ColorWarning
                                                          : Shading::Full};
        view_.ev100 = scene.ev100 ? *scene.ev100 : metered_ev100(renderer_, view_, aspect);
    }

    /// The result, with the rendered frame's depth and layers. `step` counts a turntable's frames.
    Frame take(const Scene& scene, int step = 0) {
        View view = view_;
        view.camera = orbited(view.camera, scene, 360.0f * step / options_.turntable.value_or(1));
        view.time += step / turntable_rate;
        if (options_.buffers && look_.resolution)
            fail(
                "--buffers needs the picture at the size that it was drawn at, but the look has a resolution of its "
                "own");
        Frame frame =
            options_.buffers ? renderer_.render(view, {size_}, true) : render_for(renderer_, view, look_, size_);
        if (is_luminance() && !wanted_encoding(options_.signal)) return frame;
        if (!processor_) {
            processor_ = session_.compile(look_, frame.format(output_));
            print_notes(processor_->plan().graph.notes);
        }
        frame.state.settle = step == 0;
        frame.state.delta = 1 / turntable_rate;
        frame.picture = processor_->process(frame);
        return frame;
    }

    void bench(const Scene& scene) {
        View view = view_;
        view.samples = options_.samples.value_or(1);
        const RenderTarget target = target_for(look_, size_);
        const auto times = time_frames(session_.device(), renderer_, scene, view, target);
        double sum = 0;
        for (const auto& [pass, milliseconds] : times) sum += milliseconds;
        fmt::print("{}: {}x{}\n{:9.3f} ms a frame, without the look\n\n", session_.device_info().name(),
                   target.size.width, target.size.height, sum);
        for (const auto& [pass, milliseconds] : times) fmt::print("{:9.3f} ms  {}\n", milliseconds, pass);
    }

    const Look& look() const { return look_; }
    float ev100() const { return view_.ev100; }

private:
    /// With no look, an output that can hold the light gets it as it is.
    bool is_luminance() const { return !has_look_ && output_.encoding.transfer == Transfer::Linear; }

    Look look_for(const Scene& scene) {
        LookOptions wanted = options_.look;
        // Buffers are for `gloam apply`, which would otherwise grade the picture twice.
        if (wanted.look.empty() && !options_.buffers) wanted.look = scene.look;
        has_look_ = !wanted.look.empty() && wanted.look != "none";
        if (has_look_) return open_look(wanted, options_.signal);
        Look look = is_luminance() ? Look{} : display_look(scene);
        for (const std::string& setting : wanted.settings) apply_setting(look, setting);
        return options_.signal.ungraded.empty() ? look : ungraded(look);
    }

    const RenderOptions& options_;
    Session& session_;
    ColorFormat output_;
    Renderer renderer_;
    Extent size_;
    Look look_;
    bool has_look_ = false;
    View view_;
    std::unique_ptr<Processor> processor_;
};

void write_frame(const RenderOptions& options, const fs::path& path, Frame frame) {
    frame.picture.jpeg_quality = options.quality.value_or(frame.picture.jpeg_quality);
    if (!options.buffers) return write_picture(path, frame.picture);
    if (!frame.layers[Layer::Volumetric])
        frame.layers[Layer::Volumetric] = Image(frame.depth->size(), PixelFormat::Rgba32f);
    write_picture(path, frame.picture, &*frame.depth, frame.layers);
}

Picture every_lighting(const RenderOptions& options, Shots& shots, SceneLoader& loader, Level level,
                       const Encoding& encoding) {
    const std::vector<std::string> names = lighting_names();
    ContactSheet sheet(parse_size(options.size), static_cast<int>(names.size()), encoding);
    for (const std::string& name : names) {
        replace_lighting(level, name);
        if (options.ev100) level.document.settings.set("ev100", *options.ev100);
        const Scene scene = loader.load(level);
        shots.prepare(scene, sheet.cell_size());
        sheet.add(shots.take(scene).picture.pixels, fmt::format("{}  EV {:.1f}", name, shots.ev100()));
    }
    return {sheet.image(), encoding};
}

}  // namespace

void render_scene(const RenderOptions& options) {
    const Extent size = parse_size(options.size);
    const ColorFormat output =
        output_format(options.signal, options.bench ? "bench.png" : options.output, PixelFormat::Rgba32f);
    const bool is_sheet = options.lighting == "all";
    if (options.buffers && !lower_case(options.output).ends_with(".exr"))
        fail("{}: only an .exr file can hold --buffers", options.output);
    if (is_sheet && (options.buffers || options.turntable || options.bench || !options.bake.empty()))
        fail("--lighting all makes one sheet, so it cannot go with --buffers, --turntable, --bench or --bake");

    auto starting = std::async(std::launch::async, [&] { return std::make_unique<Session>(options.device); });
    const Level level = open_level(options);
    SceneLoader loader;
    const Scene scene = loader.load(level);
    print_notes(scene.notes);
    const std::unique_ptr<Session> session = starting.get();
    Shots shots(options, *session, output);
    const auto write = [&](const fs::path& path, Frame frame) {
        session->require_valid();
        refuse_to_replace(path, scene.files);
        refuse_to_replace(path, files_of(shots.look()));
        write_frame(options, path, std::move(frame));
    };
    if (is_sheet) return write(options.output, {every_lighting(options, shots, loader, level, output.encoding)});

    shots.prepare(scene, size);
    if (options.bench) return shots.bench(scene);
    if (!options.turntable) return write(options.output, shots.take(scene));
    fs::path pattern = options.output;
    if (!NumberedName::parse(pattern)) pattern.replace_extension(".%04d" + pattern.extension().string());
    for (int step = 0; step < *options.turntable; ++step)
        write(NumberedName::parse(pattern)->path_of(step + 1), shots.take(scene, step));
}

}  // namespace gloam::cli
