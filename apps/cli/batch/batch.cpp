// `gloam apply` for more than one picture: what the input and the output are.

#include <cstdlib>
#include <future>
#include <thread>

#include "../held_signals.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "io/file_type.hpp"
#include "stream.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;

enum class Input { Still, Folder, Sequence, Video };

Input kind_of(const fs::path& input) {
    std::error_code ignored;
    if (is_folder(input)) return Input::Folder;
    if (!fs::exists(input, ignored) && NumberedName::parse(input)) return Input::Sequence;
    require_file(input);
    return has_image_extension(input) || has_image_content(input) ? Input::Still : Input::Video;
}

enum class Output { Folder, Images, Video };

Output output_for(const ApplyOptions& options, Input input, std::optional<FrameRange> range) {
    const std::string& output = options.output;
    if (input == Input::Folder && (has_image_extension(output) || fs::is_regular_file(output)) && !is_folder(output))
        fail("{}: the input is a folder, so the output must be one too", output);
    if (input == Input::Folder || is_folder(output) || output.ends_with('/')) {
        if (input == Input::Video)
            fail("{0}: this is a folder; name the frames, as in {1}", output, (fs::path(output) / "%04d.png").string());
        return Output::Folder;
    }
    if (!has_image_extension(output)) return Output::Video;
    if (!NumberedName::parse(output) && (!range || range->first != range->last))
        fail("{}: this names one image; number the frames, as in out.%04d.png, or pick one with --frames", output);
    return Output::Images;
}

void refuse_unless(bool applies, bool is_given, std::string_view option, std::string_view where) {
    if (is_given && !applies) fail("{} is only for {}", option, where);
}

void refuse_moot_options(const ApplyOptions& options, Input input, Output output) {
    refuse_unless(input == Input::Still, !options.dump.empty(), "--dump", "a single image");
    refuse_unless(input == Input::Sequence, !options.fps.empty(), "--fps", "a numbered sequence of images");
    refuse_unless(input == Input::Sequence || input == Input::Video, !options.frames.empty(), "--frames",
                  "a video, or a sequence such as shot.%04d.exr");
    refuse_unless(output == Output::Video, !options.ffmpeg_arguments.empty(), "--ffmpeg-args", "output to a video");
    refuse_unless(output == Output::Folder, !options.extension.empty(), "--extension", "output to a folder");
}

bool skips_whole_output(const ApplyOptions& options) {
    if (!options.skip_existing || !fs::exists(options.output)) return false;
    if (!options.quiet) print_notes({options.output + " is there already"});
    return true;
}

/// lavapipe gives each of its threads an equal share of a pass. With a thread for each core, a core would idle whenever
/// a decoder or an encoder holds another up.
void share_cores_finely() {
    constexpr int keep_users_value = 0;
    setenv("LP_NUM_THREADS", std::to_string(4 * std::thread::hardware_concurrency()).c_str(), keep_users_value);
}

}  // namespace

bool apply_to_many(const ApplyOptions& options, const Look& look) {
    const Input input = kind_of(options.frame.input);
    if (input == Input::Still) {
        refuse_moot_options(options, input, Output::Images);
        return skips_whole_output(options);
    }
    const std::optional<FrameRange> range = parse_frames(options.frames);
    const video::Ratio rate = parse_rate(options.fps.empty() ? "24" : options.fps);

    share_cores_finely();
    const HeldSignals signals;
    auto starting = std::async(std::launch::async, [&] { return std::make_unique<Session>(options.device); });
    const auto reader = input == Input::Video ? video_module().read(options.frame.input) : nullptr;
    const Output output = output_for(options, input, range);
    refuse_moot_options(options, input, output);
    if (output == Output::Video && skips_whole_output(options)) return true;
    // Within one folder, a picture's output could be another picture.
    refuse_to_replace_inputs(options, look, options.frame, options.output);

    Progress progress(options.quiet);
    const bool cuts_start = !reader || (range && range->first > 1);
    const auto sink = output == Output::Video ? video_sink(options, reader.get(), rate, cuts_start, progress)
                                              : image_sink(options, output == Output::Folder);
    const SourceOptions from{options.frame, range, progress};
    const auto source = reader ? video_source(from, *reader, sink->chroma())
                        : input == Input::Folder
                            ? folder_source(from)
                            : sequence_source(from, *NumberedName::parse(options.frame.input), rate);
    stream({options, look, range.value_or(FrameRange{}), *source, *sink, progress}, *starting.get(),
           [&] { return signals.any_came(); });
    progress.finish();
    return true;
}

}  // namespace gloam::cli
