#include "apply.hpp"

#include <future>

#include "base/error.hpp"
#include "grading.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;

/// Runs ever longer starts of the look, so that each picture is what the look would give if it ended there.
void dump_effects(Session& session, const Look& look, const Frame& frame, const FrameFormat& format,
                  const fs::path& folder, const std::string& extension) {
    make_folder(folder);
    Look start = look;
    start.effects.clear();
    for (const Effect& effect : look.effects) {
        start.effects.push_back(effect);
        if (!effect.flag("enabled")) continue;
        const std::string name =
            fmt::format("{:02}_{}{}", start.effects.size(), file_name_part(effect.label()), extension);
        write_picture(folder / name, session.compile(start, format)->process(frame));
    }
}

}  // namespace

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) fail("{}: cannot make this folder: {}", folder.string(), error.message());
}

void refuse_to_replace_inputs(const FrameOptions& inputs, const fs::path& output) {
    std::error_code missing;
    for (const std::string& input : {inputs.input, inputs.depth, inputs.ui_mask}) {
        if (fs::equivalent(input, output, missing))
            fail("{}: the output would replace this input; choose another name, or add --overwrite-input",
                 output.string());
    }
}

void apply(const ApplyOptions& options) {
    const Look look = open_look(options.look, options.signal);
    if (apply_to_many(options, look)) return;
    output_format(options.signal, options.output, PixelFormat::Rgba8);  // a wrong extension should fail before the work
    if (!options.overwrite_input) refuse_to_replace_inputs(options.frame, options.output);

    // Starting a driver takes as long as reading the files.
    auto starting = std::async(std::launch::async, [&] { return std::make_unique<Session>(options.device); });
    const Frame frame = open_frame(options.frame, look.may_use_depth());
    const std::unique_ptr<Session> session = starting.get();

    const FrameFormat format =
        frame.format(output_format(options.signal, options.output, frame.picture.pixels.format()));
    const auto processor = session->compile(look, format);
    print_notes(processor->plan().graph.notes);
    Picture result = processor->process(frame);
    if (options.compare)
        result.pixels = side_by_side(session->compile({}, format)->process(frame).pixels, result.pixels);
    if (!options.dump.empty())
        dump_effects(*session, look, frame, format, options.dump, fs::path(options.output).extension());
    session->require_valid();
    if (options.quality > 0) result.jpeg_quality = options.quality;
    write_picture(options.output, result);
}

}  // namespace gloam::cli
