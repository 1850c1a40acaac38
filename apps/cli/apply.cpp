#include "apply.hpp"

#include <future>

#include "base/error.hpp"
#include "grading.hpp"
#include "host/alpha_conversion.hpp"
#include "host/own_inputs.hpp"
#include "io/file_type.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;

/// Runs ever longer starts of the look, so that each picture is what the look would give if it ended there.
void dump_effects(const ApplyOptions& options, const Look& look, const std::function<Picture(const Look&)>& run) {
    const fs::path folder = options.dump;
    const std::string extension = fs::path(options.output).extension();
    make_folder(folder);
    Look start = look;
    start.effects.clear();
    for (const Effect& effect : look.effects) {
        start.effects.push_back(effect);
        if (!effect.flag("enabled")) continue;
        const std::string name =
            fmt::format("{:02}_{}{}", start.effects.size(), file_name_part(effect.label()), extension);
        refuse_to_replace_inputs(options, look, options.frame, folder / name);
        write_picture(folder / name, run(start));
    }
}

}  // namespace

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) fail("{}: cannot make this folder: {}", folder.string(), error.message());
}

void refuse_to_replace_inputs(const ApplyOptions& options, const Look& look, const FrameOptions& inputs,
                              const fs::path& output) {
    refuse_to_replace(output, files_of(look));
    if (!options.overwrite_input)
        refuse_to_replace(output, {inputs.input, inputs.depth, inputs.ui_mask}, ", or add --overwrite-input");
}

void apply(const ApplyOptions& options) {
    const Look look = open_look(options.look, options.signal);
    if (apply_to_many(options, look)) return;
    output_format(options.signal, options.output, PixelFormat::Rgba8);  // a wrong extension should fail before the work
    refuse_to_replace_inputs(options, look, options.frame, options.output);

    // Starting a driver takes as long as reading the files.
    auto starting = std::async(std::launch::async, [&] { return std::make_unique<Session>(options.device); });
    Frame frame = open_frame(options.frame, look.may_use_depth());
    const std::unique_ptr<Session> session = starting.get();

    const FrameFormat format =
        frame.format(output_format(options.signal, options.output, frame.picture.pixels.format()));
    const AlphaConversion alpha(frame, format.output.format, can_hold_alpha(options.output));
    const auto run = [&](const Look& part) { return alpha.finished(session->compile(part, format)->process(frame)); };
    const auto processor = session->compile(look, format);
    print_notes(processor->plan().graph.notes);
    const Image before = options.compare ? run({}).pixels : Image();
    if (!options.dump.empty()) dump_effects(options, look, run);
    Picture result = alpha.finished(processor->process(std::move(frame)));
    if (options.compare) result.pixels = side_by_side(before, result.pixels);
    session->require_valid();
    if (options.quality > 0) result.jpeg_quality = options.quality;
    write_picture(options.output, result);
}

}  // namespace gloam::cli
